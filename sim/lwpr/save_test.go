package lwpr

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim/learner"
)

func TestLoadedAndClonedLearnersGoOnTheSame(t *testing.T) {
	for _, v := range variants() {
		t.Run(v.name, func(t *testing.T) {
			l, points := mustNew(t, v.inputs, v.settings), draw(1, 4000, v.inputs, wave)
			train(t, l, points[:2000])
			loaded, err := Load(mustSave(t, l))
			if err != nil {
				t.Fatal(err)
			}
			clone := l.Clone()
			want := train(t, l, points[2000:])
			for _, other := range []learner.Learner{loaded, clone} {
				if got := train(t, other, points[2000:]); got != want || !bytes.Equal(mustSave(t, other), mustSave(t, l)) {
					t.Errorf("the runs have parted: errors %v and %v", got, want)
				}
			}
		})
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	var captions strings.Builder
	for _, v := range variants() {
		watched, alone := mustNew(t, v.inputs, v.settings), mustNew(t, v.inputs, v.settings)
		for _, p := range draw(1, 600, v.inputs, wave) {
			before := mustPredict(t, watched, p.x).Value
			got, stages, err := watched.Narrate(p.x, p.y, learner.Units{Scale: 1})
			if want, _ := alone.Learn(p.x, p.y); err != nil || got != want || got != before {
				t.Fatalf("%s: Predict gave %v, Narrate %v (%v) and Learn %v", v.name, before, got, err, want)
			}
			var names []string
			for _, stage := range stages {
				names = append(names, stage.Name)
				captions.WriteString(stage.Caption)
			}
			if !slices.Equal(names, []string{"activate", "predict", "update", "reshape", "add"}) {
				t.Fatalf("%s: the stages are %v", v.name, names)
			}
		}
		if !bytes.Equal(mustSave(t, watched), mustSave(t, alone)) {
			t.Errorf("%s: the runs have parted", v.name)
		}
	}
	for text, want := range map[string]bool{
		"no fields yet": true, "nearest field": true, "switched off": true, "change of volume": true, "copies the shape": true,
		"wider is deleted": true, "limit of 7 fields": true, "%!": false, "NaN": false, "Inf": false,
	} {
		if strings.Contains(captions.String(), text) != want {
			t.Errorf("%q in the captions: want %v", text, want)
		}
	}
}

func TestLoadNamesTheDamage(t *testing.T) {
	l := mustNew(t, 2, Defaults())
	train(t, l, []point{{[]float64{-1, 0}, 3}, {[]float64{1, 0}, 7}})
	good := string(mustSave(t, l))
	for cause, edit := range map[string][2]string{
		"invalid":      {`{`, `[`},
		"inputs":       {`"inputs":2`, `"inputs":1000000`},
		"w_gen":        {`"wGen":0.2`, `"wGen":2`},
		"limit":        {`"fieldLimit":0`, `"fieldLimit":1`},
		"list":         {`"fields"`, `"other"`},
		"ID":           {`"id":2`, `"id":1`},
		"centre":       {`"centre":[`, `"centre":[1,`},
		"wrong length": {`"meta":false`, `"meta":true`},
		"negative":     {`"stepSizes":[`, `"stepSizes":[-`},
		"suit":         {`"update":"pls"`, `"update":"rls"`},
		"projections":  {`"projections":[`, `"projections":[{},`},
		"vector":       {`"loading":[`, `"loading":[1,`},
		"sums":         {`"scoreSquare":`, `"scoreSquare":-`},
	} {
		_, err := Load([]byte(strings.Replace(good, edit[0], edit[1], 1)))
		if !errors.Is(err, learner.ErrDamaged) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, v := range variants() {
		v.settings.FieldLimit, v.settings.InitD = 2, []float64{3}
		l := mustNew(f, v.inputs, v.settings)
		train(f, l, draw(1, 200, v.inputs, wave))
		f.Add(mustSave(f, l))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := Load(data)
		if err != nil {
			if !errors.Is(err, learner.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		checkAnswers(t, l)
		for _, p := range draw(1, 5, l.shape.inputs, wave) {
			if _, _, err := l.Narrate(p.x, p.y, learner.Units{Scale: 1}); err != nil && !errors.Is(err, learner.ErrDiverged) {
				t.Fatal(err)
			}
		}
		checkAnswers(t, l)
	})
}
