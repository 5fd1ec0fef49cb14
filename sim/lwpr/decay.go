package lwpr

// decaySteps is the number of table entries to each unit of decay's argument.
const decaySteps = 64

// decayLimit bounds decay's argument. Its result there is about 1e-304.
const decayLimit = 700

// The tables hold e^−i for whole numbers, and for the steps in between.
var wholeDecay, stepDecay = decayTables()

// decay is e^−t for t from 0 to decayLimit, to about 13 digits. It is
// faster than portable.Exp.
func decay(t float64) float64 {
	i := int(t * decaySteps)
	r := float64(float64(i)/decaySteps) - float64(t) // from −1/64 to 0, where a short series is enough
	return wholeDecay[i>>6&1023] * stepDecay[i&63] * (1 + float64(r*(1+float64(r*(1./2+float64(r*(1./6+float64(r*(1./24+float64(r*(1./120)))))))))))
}

func decayTables() (whole [1024]float64, step [decaySteps]float64) {
	const inverseE = 0.36787944117144232159552377016146
	whole[0] = 1
	for i := 1; i <= decayLimit; i++ {
		whole[i] = whole[i-1] * inverseE
	}
	for i := range step {
		series := 1.0
		for k := 20.0; k > 0; k-- {
			series = 1 - series*float64(i)/decaySteps/k
		}
		step[i] = series
	}
	return whole, step
}
