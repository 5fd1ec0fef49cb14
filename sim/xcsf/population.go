package xcsf

import (
	"slices"

	"fieldlab/sim/internal/grid"
	"fieldlab/sim/internal/local"
)

// classifier is one rule, with all its copies. Its fields are exported for
// encoding/json alone.
type classifier struct {
	ID         int         `json:"id"`
	Genes      []float64   `json:"genes"`
	Model      local.Model `json:"model"`
	Fitness    float64     `json:"fitness"`    // F, of all the copies together
	Copies     int         `json:"copies"`     // the numerosity; 0 in a free slot
	SetSize    float64     `json:"setSize"`    // the mean number of copies in its match sets
	Experience int         `json:"experience"` // the samples it has learned from
	LastBred   int         `json:"lastBred"`   // when one of its match sets last bred
}

// population keeps each classifier in a slot, its place in every table here.
// Loops run in slot order, so the slots are part of the saved state.
type population struct {
	inputs      int
	classifiers []classifier
	free        []int32 // the empty slots; the last is filled first
	copies      int     // ΣCopies
	fitness     float64 // ΣFitness, kept up as they change
	lastID      int

	shapes []float64   // the ellipsoids, end to end, so that matching stays in the cache
	stride int         // the length of one
	axes   []float64   // without angles, each shape again as its centre and F's diagonal, which is far shorter
	index  *grid.Index // for one or two inputs
	boxes  *grid.Boxes // for more
	wheel  wheel
	used   []int32 // the slots in use, or empty if that list is out of date
}

func newPopulation(n int) population {
	p := population{inputs: n, stride: n + n*n, index: grid.New(n, 0, 1)}
	if p.index == nil {
		p.boxes = grid.NewBoxes(n)
	}
	return p
}

func (p *population) count() int { return len(p.classifiers) - len(p.free) }

func (p *population) shape(slot int32) ellipsoid {
	return p.shapes[int(slot)*p.stride:][:p.stride]
}

func (p *population) aligned(slot int32) aligned {
	return p.axes[2*p.inputs*int(slot):][:2*p.inputs]
}

// usedSlots lists the slots in use, in order.
func (p *population) usedSlots() []int32 {
	if len(p.used) == 0 {
		for slot := range p.classifiers {
			if p.classifiers[slot].Copies > 0 {
				p.used = append(p.used, int32(slot))
			}
		}
	}
	return p.used
}

func (l *Learner) blank() classifier {
	return classifier{Genes: make([]float64, l.genome.size()), Model: l.fitter.NewModel()}
}

// add puts a copy of a child in the population, and returns its slot.
func (l *Learner) add(c *child) int32 {
	if len(l.free) == 0 {
		l.free = append(l.free, l.grow())
	}
	slot := l.free[len(l.free)-1]
	l.free = l.free[:len(l.free)-1]

	cl := &l.classifiers[slot]
	if cl.Genes == nil {
		*cl = l.blank()
	}
	cl.assign(&c.classifier)
	l.lastID++
	cl.ID = l.lastID
	l.copies += cl.Copies
	l.fitness += cl.Fitness
	copy(l.shape(slot), c.shape)
	l.enter(slot)
	return slot
}

// assign makes c equal to another classifier, in c's own memory.
func (c *classifier) assign(from *classifier) {
	copy(c.Genes, from.Genes)
	copy(c.Model.Weights, from.Model.Weights)
	copy(c.Model.Matrix, from.Model.Matrix)
	c.Model.Error, c.Model.Count, c.Model.Remembered = from.Model.Error, from.Model.Count, from.Model.Remembered
	c.Model.Latest = from.Model.Latest
	c.ID, c.Fitness, c.Copies, c.SetSize = from.ID, from.Fitness, from.Copies, from.SetSize
	c.Experience, c.LastBred = from.Experience, from.LastBred
}

// grow adds an empty slot to every table.
func (p *population) grow() int32 {
	p.classifiers = append(p.classifiers, classifier{})
	p.shapes = append(p.shapes, make([]float64, p.stride)...)
	p.axes = append(p.axes, make([]float64, 2*p.inputs)...)
	p.wheel.grow()
	return int32(len(p.classifiers) - 1)
}

// enter makes a filled slot known to the index and the wheel.
func (l *Learner) enter(slot int32) {
	l.aligned(slot).set(l.shape(slot))
	if l.index != nil {
		var metric [grid.MaxInputs * grid.MaxInputs]float64
		shape := l.shape(slot)
		shape.metric(metric[:], l.inputs)
		reach := 1.0
		if l.genome.box {
			reach = float64(l.inputs) // the ellipse through its corners
		}
		l.index.Set(int(slot), shape[:l.inputs], metric[:], reach)
	} else if l.boxes != nil {
		shape := l.shape(slot)
		l.genome.extent(l.extent, shape, l.classifiers[slot].Genes)
		l.boxes.Set(int(slot), shape[:l.inputs], l.extent)
	}
	l.place(slot)
	l.used = l.used[:0]
}

// leave undoes enter, for a slot that has been emptied.
func (l *Learner) leave(slot int32) {
	if l.index != nil {
		l.index.Remove(int(slot))
	} else if l.boxes != nil {
		l.boxes.Remove(int(slot))
	}
	l.wheel.set(slot, 0)
	l.used = l.used[:0]
}

// addCopies changes a classifier's copies. With the last, it leaves the population.
func (l *Learner) addCopies(slot int32, n int) {
	cl := &l.classifiers[slot]
	cl.Copies += n
	l.copies += n
	if cl.Copies > 0 {
		l.place(slot)
		return
	}
	l.fitness -= cl.Fitness
	l.leave(slot)
	l.free = append(l.free, slot)
}

// spareSlots is how many more slots may be empty than are in use.
const spareSlots = 64

// packSlots closes up the slots once most are empty, as happens in the end phase.
func (l *Learner) packSlots() {
	if len(l.free) <= l.count()+spareSlots {
		return
	}
	var to int32
	for from := range int32(len(l.classifiers)) {
		if l.classifiers[from].Copies == 0 {
			continue
		}
		if from != to {
			l.classifiers[to], l.classifiers[from] = l.classifiers[from], l.classifiers[to]
			copy(l.shape(to), l.shape(from))
			l.leave(from)
			l.enter(to)
		}
		to++
	}
	l.classifiers, l.shapes, l.free = l.classifiers[:to], l.shapes[:int(to)*l.stride], l.free[:0]
	l.wheel.widths, l.axes = l.wheel.widths[:to], l.axes[:2*l.inputs*int(to)]
}

func (p *population) clone() population {
	c := *p
	c.classifiers, c.free, c.shapes = slices.Clone(p.classifiers), slices.Clone(p.free), slices.Clone(p.shapes)
	c.axes = slices.Clone(p.axes)
	c.index, c.boxes, c.wheel, c.used = p.index.Clone(), p.boxes.Clone(), p.wheel.clone(), nil

	var block []float64 // one allocation for all their numbers
	own := func(numbers []float64) []float64 {
		block = append(block, numbers...)
		return slices.Clip(block[len(block)-len(numbers):])
	}
	for i := range c.classifiers {
		cl := &c.classifiers[i]
		if cl.Copies == 0 {
			*cl = classifier{}
			continue
		}
		if block == nil {
			block = make([]float64, 0, p.count()*(len(cl.Genes)+len(cl.Model.Weights)+len(cl.Model.Matrix)))
		}
		cl.Genes, cl.Model.Weights, cl.Model.Matrix = own(cl.Genes), own(cl.Model.Weights), own(cl.Model.Matrix)
	}
	return c
}
