package target

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// ridge is max(exp(−10x²), exp(−50y²), 1.25·exp(−5(x²+y²))), with one exponential.
func ridge(x, y float64) float64 {
	const ln125 = 0.22314355131420976
	return portable.Exp(max(-10*x*x, -50*y*y, ln125-float64(5*(float64(x*x)+float64(y*y)))))
}

func sine(x, y float64) float64 { return portable.Sin(2 * math.Pi * (x + y)) }

func sineInSine(x, y float64) float64 {
	return portable.Sin(4 * math.Pi * (float64((x+1)/2) + portable.Sin(math.Pi*(y+1)/2)))
}

// arm has links of length 0.55 and 0.45; the shoulder turns ±90° and the elbow ±180°.
func arm(x, y float64) float64 {
	shoulder, elbow := float64(math.Pi*x/2), float64(math.Pi*y)
	return float64(0.55*portable.Cos(shoulder)) + float64(0.45*portable.Cos(shoulder+elbow))
}

func franke(x, y float64) float64 {
	u, v := float64(9*(x+1)/2), float64(9*(y+1)/2)
	return float64(0.75*portable.Exp(-(square(u-2)+square(v-2))/4)) +
		float64(0.75*portable.Exp(-square(u+1)/49-(v+1)/10)) +
		float64(0.5*portable.Exp(-(square(u-7)+square(v-3))/4)) -
		float64(0.2*portable.Exp(-square(u-4)-square(v-7)))
}

func ripple(x, y float64) float64 {
	r := math.Sqrt(float64(x*x) + float64(y*y))
	return portable.Cos(3*math.Pi*r) * portable.Exp(-r)
}

func saddle(x, y float64) float64 { return float64(x*x) - float64(y*y) }

func cliff(x, y float64) float64 { return portable.Tanh(12 * (y - float64(0.5*portable.Sin(3*x)))) }

func pyramid(x, y float64) float64 { return 1 - max(math.Abs(x), math.Abs(y)) }

func disc(x, y float64) float64 { return indicator(float64(x*x)+float64(y*y) < 0.36) }

func plane(x, y float64) float64 { return float64(0.6*x) - float64(0.3*y) }

func bump(x []float64) float64 {
	return float64(0.5*portable.Sin(2*x[0])) + portable.Exp(-16*x[0]*x[0])
}

func sinusoid(x []float64) float64 { return portable.Sin(x[0]) }

func step(x []float64) float64 { return indicator(x[0] < 0.5) }

func constant([]float64) float64 { return 5 }

func sheets(x []float64) float64 { return portable.Sin(2 * (x[0] + x[1] + x[2])) }

func tubes(x []float64) float64 {
	return (portable.Cos(2*(x[0]-x[2])) + portable.Cos(2*(x[1]-x[2]))) / 2
}

func square(v float64) float64 { return float64(v * v) }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
