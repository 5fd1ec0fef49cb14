package lwpr

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/fallback"
	"fieldlab/sim/internal/rest"
	"fieldlab/sim/learner"
)

// Learner is an LWPR model with one output.
type Learner struct {
	settings       Settings
	shape          shape
	initialFactor  []float64 // L of D₀
	initialLogStep float64   // ℓ of α₀
	reach          float64   // the squared distance beyond which a field has no effect
	leastScatter   float64   // see regularise
	lazyPenalty    bool      // see penalty.go

	fields        []*field
	plane         *fallback.Plane
	rest          rest.Detector
	lastID        int
	samples       int     // counted only under a Memory
	largestOutput float64 // the largest |y| so far
	failure       string  // why learning has stopped, if it has
	frozen        bool

	index  *index       // nil where a scan of all fields is as fast
	planar bool         // whether planar.go applies
	active []activation // the fields within reach of the latest point, in the order of fields
	work   workspace
}

var _ learner.Learner = (*Learner)(nil)

// workspace is scratch memory, so that a sample allocates nothing.
type workspace struct {
	offset, residual, gradient []float64 // n numbers each
	metricGradient             []float64 // as long as a factor
	along                      []float64 // Lδ of each field, by its place, under a full metric
	penalty                    penaltySlope
	point                      int     // counts the calls of activate
	places                     []int32 // 0, 1, 2, …
	fetched                    float64 // stored only so that the compiler keeps fetch's reads
}

// New returns a learner with no fields, for 1 to 256 inputs.
func New(inputs int, s Settings) (*Learner, error) {
	factor, err := s.validate(inputs)
	if err != nil {
		return nil, err
	}
	s.InitD = slices.Clone(s.InitD)
	sh := shape{inputs: inputs, diagonal: s.DiagOnly}
	return newLearner(s, sh, sh.pack(factor)), nil
}

func newLearner(s Settings, sh shape, initialFactor []float64) *Learner {
	n := sh.inputs
	l := &Learner{
		settings: s, shape: sh, initialFactor: initialFactor, initialLogStep: portable.Log(s.InitAlpha + tiny), reach: s.reach(),
		lazyPenalty:  penaltyIsSmall(&s, sh, initialFactor),
		leastScatter: scatterShare / max(vector.Dot(initialFactor, initialFactor), 1),
		planar:       n == 2 && s.Update == learner.PLS && !s.DiagOnly,
		work: workspace{
			offset: make([]float64, n), residual: make([]float64, n), gradient: make([]float64, n),
			metricGradient: make([]float64, len(initialFactor)), penalty: newPenaltySlope(sh),
		},
	}
	l.index, l.plane = newIndex(sh, l.reach), fallback.New(s.Fallback, n, s.Memory)
	return l
}

// Learn trains on one sample, and returns what Predict would have answered just before.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	return l.learn(x, y, nil)
}

// learn is the whole algorithm. The narration, which may be nil, only watches.
func (l *Learner) learn(x []float64, y float64, narration *narration) (float64, error) {
	if err := check.Sample(x, y, l.shape.inputs); err != nil {
		return 0, err
	}
	if l.frozen {
		return 0, learner.ErrFrozen
	}
	if l.failure != "" {
		return 0, l.divergence()
	}
	l.largestOutput = max(l.largestOutput, math.Abs(y))

	l.activate(x)
	narration.tell(activated)

	mix := l.predict(x)
	prediction := mix.value()
	narration.tell(predicted)

	if l.rest.Resting(x) && mix.covered() {
		l.shift(y - prediction)
		narration.rested()
		return prediction, nil
	}

	l.plane.Add(x, y)
	if l.settings.Memory > 0 {
		l.fade()
	}
	if runaway := l.update(x, y); runaway != nil {
		return prediction, l.fail(runaway, modelRanAway)
	}
	narration.tell(updated)

	if runaway := l.reshape(x); runaway != nil {
		return prediction, l.fail(runaway, metricRanAway)
	}
	narration.tell(reshaped)

	l.addOrPrune(x, y)
	narration.tell(added)
	return prediction, nil
}

// update fits each active field's local model to the sample. It returns the
// first field whose numbers run away, if any do.
func (l *Learner) update(x []float64, y float64) *field {
	if l.planar {
		return l.updatePlanar(x[0], x[1], y)
	}
	for i := range l.active {
		a := &l.active[i]
		if !a.learns() {
			continue
		}
		f := a.field
		f.Experience++
		f.model().fit(x, y, a.weight, &a.fit, &l.work)
		if f.model().seen() > float64(2*l.shape.inputs) {
			f.Trusted = true
		}
		if !a.fit.stable(l.largestOutput) {
			return f
		}
		if a.fit.mature {
			l.regularise(f)
		}
	}
	return nil
}

// shift takes the place of update and reshape while the inputs are at rest.
func (l *Learner) shift(residual float64) {
	for i := range l.active {
		a := &l.active[i]
		a.field.model().shift(float64(rest.Rate * a.weight * residual))
	}
}

// reshape moves the metric of each active, mature field, and ends the sample
// for its model. It returns the first field whose numbers run away, if any do.
func (l *Learner) reshape(x []float64) *field {
	if l.planar && !l.settings.Meta {
		return l.reshapePlanar(x[0], x[1])
	}
	for i := range l.active {
		a := &l.active[i]
		if !a.learns() {
			continue
		}
		if l.settings.UpdateD && a.fit.mature {
			if size := l.stepMetric(a, x); !(size < runawaySize) {
				return a.field
			}
			l.index.follow(a.place, a.field)
		}
		a.field.model().age(&l.settings)
	}
	return nil
}

const (
	// runawayRatio is how many times the largest output a local model's error may be.
	runawayRatio = 1e9
	// runawaySize bounds a field's other numbers, so far below overflow that a
	// few of them can still be multiplied.
	runawaySize = 1e100

	modelRanAway = "a field's local model ran away. Either it forgets too fast to pin its plane down " +
		"(try init_lambda and final_lambda nearer 1), or the data's numbers are too large and need scaling"
	metricRanAway = "a field's shape ran away. Its steps are probably too large: " +
		"try a smaller init_alpha or penalty, or scale the outputs down"
)

// fail stops learning for good. It drops the field that ran away, so that what
// is left can still predict, be drawn and be saved.
func (l *Learner) fail(runaway *field, cause string) error {
	l.remove(slices.Index(l.fields, runaway))
	l.failure = cause
	return l.divergence()
}

func (l *Learner) divergence() error {
	return fmt.Errorf("%w: %s", learner.ErrDiverged, l.failure)
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	c := newLearner(l.settings, l.shape, l.initialFactor)
	c.lastID, c.samples, c.largestOutput, c.failure = l.lastID, l.samples, l.largestOutput, l.failure
	c.frozen, c.plane, c.rest = l.frozen, l.plane.Clone(), l.rest.Clone()
	c.insertCopies(l.fields)
	return c
}

// insertCopies gives an empty learner copies of the fields.
func (l *Learner) insertCopies(fields []*field) {
	l.fields = make([]*field, 0, len(fields))
	for _, f := range fields {
		l.insert(f.clone())
	}
}
