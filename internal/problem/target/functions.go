package target

import "math"

// ridge is max(exp(−10x²), exp(−50y²), 1.25·exp(−5(x²+y²))), with one exponential.
func ridge(x, y float64) float64 {
	const ln125 = 0.22314355131420976
	return math.Exp(max(-10*x*x, -50*y*y, ln125-5*(x*x+y*y)))
}

func sine(x, y float64) float64 { return math.Sin(2 * math.Pi * (x + y)) }

func sineInSine(x, y float64) float64 {
	return math.Sin(4 * math.Pi * ((x+1)/2 + math.Sin(math.Pi*(y+1)/2)))
}

// arm has links of length 0.55 and 0.45; the shoulder turns ±90° and the elbow ±180°.
func arm(x, y float64) float64 {
	shoulder, elbow := math.Pi*x/2, math.Pi*y
	return 0.55*math.Cos(shoulder) + 0.45*math.Cos(shoulder+elbow)
}

func franke(x, y float64) float64 {
	u, v := 9*(x+1)/2, 9*(y+1)/2
	return 0.75*math.Exp(-(square(u-2)+square(v-2))/4) +
		0.75*math.Exp(-square(u+1)/49-(v+1)/10) +
		0.5*math.Exp(-(square(u-7)+square(v-3))/4) -
		0.2*math.Exp(-square(u-4)-square(v-7))
}

func ripple(x, y float64) float64 {
	r := math.Sqrt(x*x + y*y)
	return math.Cos(3*math.Pi*r) * math.Exp(-r)
}

func saddle(x, y float64) float64 { return x*x - y*y }

func cliff(x, y float64) float64 { return math.Tanh(12 * (y - 0.5*math.Sin(3*x))) }

func pyramid(x, y float64) float64 { return 1 - max(math.Abs(x), math.Abs(y)) }

func disc(x, y float64) float64 { return indicator(x*x+y*y < 0.36) }

func plane(x, y float64) float64 { return 0.6*x - 0.3*y }

func bump(x []float64) float64 { return 0.5*math.Sin(2*x[0]) + math.Exp(-16*x[0]*x[0]) }

func sinusoid(x []float64) float64 { return math.Sin(x[0]) }

func step(x []float64) float64 { return indicator(x[0] < 0.5) }

func constant([]float64) float64 { return 5 }

func sheets(x []float64) float64 { return math.Sin(2 * (x[0] + x[1] + x[2])) }

func tubes(x []float64) float64 { return (math.Cos(2*(x[0]-x[2])) + math.Cos(2*(x[1]-x[2]))) / 2 }

func square(v float64) float64 { return v * v }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
