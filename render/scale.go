package render

import (
	"math"
	"strconv"
	"strings"

	"fieldlab/internal/picture/snapshot"
)

// scale maps values to shares of an axis.
type scale struct {
	snapshot.Axis
	log bool
}

func linear(a snapshot.Axis) scale { return scale{Axis: a} }

func (s scale) share(value float64) float32 {
	if s.log {
		return float32(math.Log(max(value, s.Low/10)/s.Low) / math.Log(s.High/s.Low))
	}
	return float32((value - s.Low) / (s.High - s.Low))
}

// of is share for a snapshot's numbers, kept near enough to the axis to draw.
func (s scale) of(value float32) float32 { return clamp(s.share(float64(value)), -10, 10) }

type tick struct {
	share float32
	label string
}

// ticks chooses round values along the axis: at least two, and about most at most.
func (s scale) ticks(most int) []tick {
	most = max(most, 2)
	if s.log {
		return s.logTicks(most)
	}
	const slack = 1e-6
	var ticks []tick
	for step := roundUp((s.High - s.Low) / float64(most)); len(ticks) < 2 && step > 0; step = roundUp(step * 0.35) {
		ticks = nil
		for k := math.Ceil(s.Low/step - slack); k <= s.High/step+slack && len(ticks) < 100; k++ {
			label := number(k*step, 9)
			if s.High >= 1e4 && step >= 1e3 && strings.HasSuffix(label, "000") && len(label) == len("5000") {
				label = label[:1] + "k" // as its neighbours have it
			}
			ticks = append(ticks, tick{s.share(k * step), label})
		}
	}
	return ticks
}

func (s scale) logTicks(most int) []tick {
	const slack = 1e-6
	first, last := int(math.Floor(math.Log10(s.Low))), int(math.Ceil(math.Log10(s.High)))
	decades := math.Log10(s.High / s.Low)
	factors, stride := []float64{1}, int(math.Ceil(decades/float64(most)))
	switch {
	case 3*decades <= float64(most) || decades < 1:
		factors = []float64{1, 2, 5}
	case 2*decades <= float64(most) || decades < 2:
		factors = []float64{1, 3}
	}
	var ticks []tick
	for power := first; power <= last; power++ {
		for _, factor := range factors {
			value := factor * math.Pow10(power)
			if power%stride == 0 && s.Low*(1-slack) <= value && value <= s.High*(1+slack) {
				ticks = append(ticks, tick{s.share(value), number(value, 3)})
			}
		}
	}
	return ticks
}

// roundUp gives the least of 1, 2 or 5 times a power of ten that is at least v.
func roundUp(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= v*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// roundDown is roundUp's opposite: the reciprocals of round numbers are round.
func roundDown(v float64) float64 { return 1 / roundUp(1/v) }

// number writes a value briefly, with the given significant digits at most.
func number(v float64, digits int) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	size, text := math.Abs(v), ""
	switch {
	case v == 0:
		return "0"
	case size < 1e-4 || size >= 1e9:
		text = strings.NewReplacer("e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(v, 'e', -1, 64))
	case size >= 1e6 && math.Mod(size, 1e4) == 0:
		text = strconv.FormatFloat(v/1e6, 'f', -1, 64) + "M"
	case size >= 1e4 && math.Mod(size, 100) == 0:
		text = strconv.FormatFloat(v/1e3, 'f', -1, 64) + "k"
	default:
		text = strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strings.ReplaceAll(text, "-", "−")
}
