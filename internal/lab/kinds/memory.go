package kinds

import (
	"fmt"
	"strconv"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/learner"
)

// LimitKey is the key of a learner's limit on its fields.
const LimitKey = "pop"

// laneMemory bounds the bytes that one lane may grow to. The page keeps a few
// copies of it, in a worker that can address 4 GB.
const laneMemory = 600e6

// mostFields is how many fields of a size fit in laneMemory.
func mostFields(bytes int) int { return min(setting.MaxPopulation, laneMemory/bytes) }

// Limit is the lane's limit on its fields, or 0 if it has none.
func (c Config) Limit() int {
	if row := c.Settings.Find(LimitKey); row != nil {
		limit, _ := strconv.Atoi(row.Value()) // a word means none
		return limit
	}
	return 0
}

// CheckMemory refuses a limit that would not fit, if the run is long enough to
// reach it: no learner adds more than two fields a sample.
func (c Config) CheckMemory(f setting.Facts) error {
	if c.Settings.Find(LimitKey) == nil {
		return nil
	}
	if most := c.room(f); min(c.Limit(), 2*f.Samples) > most {
		return fmt.Errorf("with these inputs and this model it must be %d at most, to stay within %d MB", most, int(laneMemory/1e6))
	}
	return nil
}

// FitMemory lowers a default limit that would not fit.
func (c Config) FitMemory(f setting.Facts) {
	if c.CheckMemory(f) != nil {
		_ = c.Settings.Find(LimitKey).Give(strconv.Itoa(c.room(f))) // if no limit is that low, the default stays
	}
}

// room is how many fields fit for each output, or each of a planner's learners.
func (c Config) room(f setting.Facts) int {
	return laneMemory / (c.FieldBytes() * max(f.Learners(), f.World.Actions*(f.Inputs+1)))
}

// terms is the size of a local model of n inputs. Large polynomials lose their cross terms.
func terms(features learner.Features, n int) int {
	return min(max(64, n+1), map[learner.Features]int{
		learner.Constant: 1, learner.Linear: n + 1, learner.Radial: 2*n + 2,
		learner.Quadratic: (n + 1) * (n + 2) / 2, learner.Cubic: (n + 1) * (n + 2) * (n + 3) / 6,
	}[features])
}
