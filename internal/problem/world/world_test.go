package world

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"
)

// The episodes were recorded from Gymnasium 1.2.3 by testdata/record.py.
func TestWorldsFollowGymnasium(t *testing.T) {
	var recorded struct {
		Episodes map[string][]struct {
			States  [][]float64
			Actions []int
			Rewards []float64
			Ended   bool
		}
	}
	text, err := os.ReadFile("testdata/gymnasium.json")
	if err == nil {
		err = json.Unmarshal(text, &recorded)
	}
	if err != nil {
		t.Fatal(err)
	}
	reached := map[string]bool{}
	for _, w := range []*World{car, pole, pendulum, acrobot} {
		for _, r := range recorded.Episodes[w.Gymnasium] {
			var e Episode
			for i, action := range r.Actions {
				e.State = r.States[i]
				reward, last := w.Step(&e, action), i == len(r.Actions)-1
				miss := math.Abs(reward - r.Rewards[i])
				for j, v := range w.State {
					difference := e.State[j] - r.States[i+1][j]
					if v.Wraps {
						difference = wrap(difference)
					}
					miss = max(miss, math.Abs(difference))
					reached[w.Name+" "+v.Name] = reached[w.Name+" "+v.Name] || e.State[j] == v.Low || e.State[j] == v.High
				}
				if !(miss < 1e-6) || w.Over(e) != last || e.Ended != (last && r.Ended) {
					t.Fatalf("%s, step %d: %+v with a reward of %v, and Gymnasium has %v with %v", w.Name, i+1, e, reward, r.States[i+1], r.Rewards[i])
				}
			}
			reached[w.Name+map[bool]string{true: " end", false: " limit"}[e.Ended]] = true
		}
	}
	for _, want := range []string{"car position", "car end", "car limit", "pole end", "pendulum spin", "pendulum limit", "acrobot end", "acrobot limit"} {
		if !reached[want] {
			t.Errorf("no recorded episode reaches the %s", want)
		}
	}
}

func TestStartsFillGymnasiumsRanges(t *testing.T) {
	for w, ranges := range map[*World][][2]float64{
		car: {{-0.6, -0.4}, {0, 0}}, pendulum: {{-math.Pi, math.Pi}, {-1, 1}}, puddle: {{0, 1}, {0, 1}},
		pole: slices.Repeat([][2]float64{{-0.05, 0.05}}, 4), acrobot: slices.Repeat([][2]float64{{-0.1, 0.1}}, 4),
	} {
		for i, r := range ranges {
			var seen []float64
			for number := range Starts {
				seen = append(seen, w.TrialStart(number).State[i])
			}
			low, high, slack := slices.Min(seen), slices.Max(seen), (r[1]-r[0])/10
			if low < r[0] || low > r[0]+slack || high > r[1] || high < r[1]-slack {
				t.Errorf("%s starts with a %s from %v to %v", w.Name, w.State[i].Name, low, high)
			}
		}
	}
}

func TestPuddlesCostTheirDepth(t *testing.T) {
	for _, c := range []struct{ x, y, cost float64 }{{0.8, 0.2, 1}, {0.2, 0.75, 41}, {0.2, 0.8, 21}, {0.45, 0.75, 81}, {0.45, 0.32, 9}} {
		next, reward := movePuddle([]float64{c.x - 0.05, c.y}, 1, [2]float64{})
		if math.Abs(reward+c.cost) > 1e-9 || math.Abs(next[0]-c.x) > 1e-12 || next[1] != c.y {
			t.Errorf("a step to %v lands at %v and pays %v", c, next, reward)
		}
	}
}

func TestPuddleStepsHaveIndependentNoise(t *testing.T) {
	const count = 4000
	var squares, products, last float64
	for i := range count {
		e := Episode{Seed: 1, Number: i / 20, Steps: i % 20, State: []float64{0.8, 0.2}}
		puddle.Step(&e, 1)
		noise := (e.State[1] - 0.2) / 0.01
		squares, products, last = squares+noise*noise/count, products+noise*last/count, noise
	}
	if math.Abs(squares-1) > 0.1 || math.Abs(products) > 0.06 {
		t.Errorf("in units of 0.01 the variance is %v, and the covariance of neighbours %v", squares, products)
	}
}

// The puddle world is solved within a fifth of this policy's cost.
func TestTheBestPolicyInThePuddleWorld(t *testing.T) {
	const side = 101
	var value [side][side]float64
	// The noise is stood in for by four points that have its mean and variance.
	best := func(s []float64) (action int, most float64) {
		most = math.Inf(-1)
		for a := range puddle.Actions {
			q := 0.0
			for _, noise := range [][2]float64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
				next, reward := movePuddle(s, a, noise)
				if q += reward / 4; !puddleEnds(next) {
					q += value[int(next[0]*(side-1)+0.5)][int(next[1]*(side-1)+0.5)] / 4
				}
			}
			if q > most {
				action, most = a, q
			}
		}
		return action, most
	}
	for range 40 {
		for i := range side * side {
			x, y := side-1-i/side, side-1-i%side
			_, value[x][y] = best([]float64{float64(x) / (side - 1), float64(y) / (side - 1)})
		}
	}
	got, _ := puddle.Score(func(s []float64) (int, error) {
		action, _ := best(s)
		return action, nil
	})
	if math.Abs(got-puddleBest) > 0.1 {
		t.Errorf("its return is %v", got)
	}
}

func TestAnEpisodeGoesOnAfterJSON(t *testing.T) {
	for _, w := range All {
		e, twin := w.Begin(7, 3), Episode{}
		w.Step(&e, 1)
		text, _ := json.Marshal(e)
		if err := json.Unmarshal(text, &twin); err != nil {
			t.Fatal(err)
		}
		if w.Step(&e, 0) != w.Step(&twin, 0) || !reflect.DeepEqual(e, twin) {
			t.Errorf("%s goes on as %+v, and its copy as %+v", w.Name, e, twin)
		}
	}
}

func TestPlaceKeepsWithinTheWorld(t *testing.T) {
	if got := pendulum.Place([]float64{2*math.Pi + 1, 20}).State; math.Abs(got[0]-1) > 1e-12 || got[1] != 8 {
		t.Errorf("the pendulum is placed at %v", got)
	}
	if !car.Over(car.Place([]float64{3, 0})) {
		t.Error("a car beyond its flag has not arrived")
	}
}
