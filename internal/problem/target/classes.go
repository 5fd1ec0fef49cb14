package target

import (
	"fmt"
	"math"
	"strconv"

	"fieldlab/internal/kit/portable"
)

func twoClasses(name, label, about string, isSecond func(x, y float64) bool, classes ...string) Function {
	f := surface(name, label, about, func(x, y float64) float64 { return indicator(isSecond(x, y)) })
	f.Classes = classes
	return f
}

// inCircle holds on half of the square.
func inCircle(x, y float64) bool { return float64(x*x)+float64(y*y) < 2/math.Pi }

func xor(x, y float64) bool { return x < 0 != (y < 0) }

// onSecondArm parts two Archimedean spirals, which make one and a quarter turns to the square's side.
func onSecondArm(x, y float64) bool {
	return portable.Sin(portable.Atan2(y, x)-float64(2.5*math.Pi*math.Sqrt(float64(x*x)+float64(y*y)))) > 0
}

// MultiplexerName is the name of every Multiplexer.
const MultiplexerName = "multiplexer"

// Multiplexer is Wilson's (2000) real multiplexer. An input above 0.5 is a 1, and the first k, the address, choose
// which of the next 2ᵏ is the class. k is as large as three or more inputs allow, and any further ones do not matter.
func Multiplexer(inputs int) Function {
	k := 1
	for k+1+2<<k <= inputs {
		k++
	}
	f := Function{
		Name: MultiplexerName, Label: "Multiplexer", About: "The address inputs choose which data input is the class: XCS's classic test.",
		Inputs: inputs, High: 1, Classes: []string{"0", "1"},
		Eval: func(x []float64) float64 {
			address := 0
			for _, bit := range x[:k] {
				address = 2*address + int(indicator(bit > 0.5))
			}
			return indicator(x[k+address] > 0.5)
		},
	}
	if inputs != 6 {
		f.Label = fmt.Sprintf("Multiplexer of %d inputs", inputs)
	}
	for i := range inputs {
		switch {
		case i < k:
			f.Names = append(f.Names, "a"+strconv.Itoa(i))
		case i < k+1<<k:
			f.Names = append(f.Names, "d"+strconv.Itoa(i-k))
		default:
			f.Names = append(f.Names, "x"+strconv.Itoa(i+1))
		}
	}
	return f
}
