package kinds

import "fieldlab/internal/kit/setting"

// Dial is a setting that tuning may change. A limit on the fields is never one:
// it is the lane's budget.
type Dial struct {
	Key string
	// Least and Most bound a number, as multiples of its default.
	Least, Most float64
	// Values are tried instead, if there are any.
	Values []string
}

func times(key string, least, most float64) Dial { return Dial{Key: key, Least: least, Most: most} }

func among(key string, values ...string) Dial { return Dial{Key: key, Values: values} }

// mayRotate reports whether fields that are axis-parallel by default are worth
// trying rotated. The angles grow with the square of the inputs, and a table has
// few rows to learn them from.
func mayRotate(f setting.Facts) bool {
	return f.ManyInputs() && (f.Inputs <= 8 || f.Inputs <= 20 && f.Rows == 0)
}
