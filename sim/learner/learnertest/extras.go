package learnertest

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/sim/learner"
)

// votes checks that a population's votes add up to its prediction.
func votes(r learner.Regressor, x []float64, p learner.Prediction) error {
	l, has := r.(learner.Population)
	if !has {
		return nil
	}
	all, err := l.Explain(x)
	if err != nil {
		return err
	}
	if len(all) == 0 && p.Covered && l.Summary().Fields == 0 {
		return nil // it answers without fields, as a network does
	}
	sum, size := 0.0, 1.0
	for _, vote := range all {
		sum, size = sum+float64(vote.Share*vote.Value), max(size, math.Abs(vote.Value))
		if _, found := l.PredictField(vote.Field, x); !found || !(vote.Share >= 0) {
			return fmt.Errorf("the vote %+v is no field's, or has no share", vote)
		}
	}
	if !(math.Abs(sum-p.Value) <= 1e-12*size) {
		return fmt.Errorf("the votes give %v, and the prediction is %v", sum, p.Value)
	}
	if !p.Covered && !math.IsInf(p.Confidence, 1) {
		return fmt.Errorf("the prediction %+v is not covered, and so its confidence must be +Inf", p)
	}
	return nil
}

func population(r learner.Regressor) error {
	l, has := r.(learner.Population)
	if !has {
		return nil
	}
	ids := map[int]bool{}
	for f := range l.Fields() {
		if f.ID <= 0 || ids[f.ID] || f.Copies < 1 || !(f.Fitness >= 0 && f.Fitness <= 1) || !(f.Error >= 0) {
			return fmt.Errorf("the field %+v needs an ID of its own, a copy, a fitness from 0 to 1 and an error of 0 or more", *f)
		}
		ids[f.ID] = true
	}
	if count := l.Summary().Fields; len(ids) != count {
		return fmt.Errorf("there are %d fields, and the summary counts %d", len(ids), count)
	}
	return nil
}

// refusals gives bad samples to a whole Learner. Package sim keeps them from any other.
func (t *trial) refusals() error {
	l, whole := t.watched.(learner.Learner)
	if !whole {
		return nil
	}
	before, good := state(l), t.x
	var answers []error
	keep := func(_ any, err error) { answers = append(answers, err) }
	bad := [][]float64{nil, good[1:], append(slices.Clone(good), 0)}
	for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		bad = append(bad, append(slices.Clone(good[1:]), value))
		keep(l.Learn(good, value))
	}
	for _, x := range bad {
		keep(l.Learn(x, 0))
		keep(l.Predict(x))
		keep(l.Explain(x))
		_, _, err := l.Narrate(x, 0, learner.Units{Scale: 1})
		keep(nil, err)
		if d, has := l.(learner.Differentiable); has {
			keep(d.Gradient(x))
		}
		if _, answered := l.PredictField(1, x); answered {
			return fmt.Errorf("a field answers at %v", x)
		}
	}
	if i := slices.IndexFunc(answers, func(err error) bool { return !errors.Is(err, learner.ErrSample) }); i >= 0 {
		return errors.Join(errors.New("a bad sample is not refused with ErrSample"), answers[i])
	}
	if !bytes.Equal(state(l), before) {
		return errors.New("a bad sample has changed the learner")
	}
	return nil
}
