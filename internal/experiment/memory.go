package experiment

import "fmt"

// laneMemory bounds the bytes that one learner may grow to. The page keeps a few
// copies of it, in a worker that can address 4 GB.
const laneMemory = 600e6

// mostFields is how many of the lane's fields fit in laneMemory. The sizes were
// measured with 2 and 20 inputs.
func (l *Lane) mostFields() int {
	n := l.Values.Int(factInputs)
	// No polynomial has more terms than this: large ones lose their cross terms.
	terms := min(64, map[string]int{
		"constant": 1, "linear": n + 1, "rbf": 2*n + 2, "quadratic": (n + 1) * (n + 2) / 2, "cubic": (n + 1) * (n + 2) * (n + 3) / 6,
	}[l.Values["model"]])
	bytes := map[string]int{"xcsf": 12*n*n + 4*terms*terms + 500, "lwpr": 40*n*n + 1000, "split": 150*terms*terms + 10000}[l.Kind.Name]
	return min(MaxPopulation, laneMemory/max(bytes, 1))
}

// checkMemory refuses a population that would not fit, if the run is long enough
// to reach it: no learner adds more than two fields a sample.
func (p *pass) checkMemory(l *Lane) {
	key, most := l.ID+".pop", l.mostFields()
	if min(l.Values.Int("pop"), 2*p.Samples()) <= most {
		return
	}
	cause := fmt.Errorf("with these inputs and this model it must be %d at most, to stay within %d MB", most, int(laneMemory/1e6))
	p.Faults, p.Link = append(p.Faults, Fault{key, l.Values["pop"], cause}), p.Link.Without(key)
	l.Values["pop"] = find(l.Kind.Settings, "pop").DefaultFor(l.Values)
}
