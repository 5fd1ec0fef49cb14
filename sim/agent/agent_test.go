package agent_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"fieldlab/internal/problem/world"
	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
	"fieldlab/sim/split"
	"fieldlab/sim/tiles"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func taskOf(w *world.World) agent.Task {
	task := agent.Task{Actions: len(w.Actions), Reward: w.Reward, Ends: w.Ends}
	for _, v := range w.State {
		task.State = append(task.State, agent.Variable{Low: v.Low, High: v.High, Wraps: v.Wraps})
	}
	return task
}

func splits(inputs int) agent.Learners {
	return agent.Learners{
		New: func(uint64) (learner.Regressor, error) {
			return split.New(inputs, split.Settings{CellLimit: 100, Features: learner.Quadratic})
		},
		Load: func(state []byte) (learner.Regressor, error) { return split.Load(state) },
	}
}

// table has a value of its own for each tenth of one input, and learns it at once.
var table = agent.Learners{New: func(seed uint64) (learner.Regressor, error) {
	return tiles.New(1, tiles.Settings{Tilings: 1, Side: 10, StepSize: 1, TileLimit: 100}, seed)
}}

func settings(variables int, method agent.Method, grid int) agent.Settings {
	s := agent.Defaults(variables)
	s.Method, s.Grid = method, grid
	return s
}

// train goes on with an episode, and those after it, for so many steps.
func train(a *agent.Agent, w *world.World, e *world.Episode, steps int, learn func(*agent.Agent, agent.Transition) error) {
	for range steps {
		step := agent.Transition{State: e.State}
		var err error
		if step.Action, _, err = a.Explore(e.State); err != nil {
			panic(err)
		}
		step.Reward = w.Step(e, step.Action)
		step.Next, step.End = e.State, e.Ended
		if err := learn(a, step); err != nil {
			panic(err)
		}
		if w.Over(*e) {
			*e = w.Begin(e.Seed, e.Number+1)
		}
	}
}

var learn = (*agent.Agent).Learn

// corridor has ten places, at 0.5 to 9.5. Action 1 goes right, and action 0 stays.
var corridor = agent.Task{State: []agent.Variable{{High: 10}}, Actions: 2, Reward: -1}

func right(from int) agent.Transition {
	return agent.Transition{State: []float64{float64(from) + 0.5}, Action: 1, Reward: -1, Next: []float64{float64(from) + 1.5}, End: from == 8}
}

func TestValuesAreDiscountedReturns(t *testing.T) {
	for _, n := range []int{1, 3, 20} {
		s := agent.Defaults(1)
		s.Discount, s.Returns = 0.9, n
		a := must(agent.New(corridor, s, table, 1))
		for i := range 9 {
			stay := right(i)
			stay.Action, stay.Reward, stay.Next, stay.End = 0, -10, stay.State, true
			_ = a.Learn(stay)
		}
		for i := range 9 * 12 {
			_ = a.Learn(right(i % 9))
		}
		for place := range 9 {
			want := -(1 - math.Pow(0.9, float64(9-place))) / 0.1
			if got := must(a.Values(right(place).State)); math.Abs(got[1]-want) > 1e-9 || got[0] != -10 {
				t.Errorf("with returns of %d, place %d has the values %v, and going on is worth %v", n, place, got, want)
			}
		}
	}
}

func TestRunningOutOfStepsIsNoEnd(t *testing.T) {
	s := agent.Defaults(1)
	s.Discount, s.Returns = 0.5, 5
	a := must(agent.New(corridor, s, table, 1))
	for action := range 2 {
		_ = a.Learn(agent.Transition{State: []float64{2.5}, Action: action, Reward: -1.5, Next: []float64{2.5}, End: true})
	}
	_ = a.Learn(right(1))
	updates := must(a.Narrate(right(6)))
	if len(updates) != 1 || updates[0].State[0] != 1.5 || updates[0].Target != -1+0.5*-1.5 {
		t.Errorf("a step into a place worth -1.5, at which the episode was cut short, gives %+v", updates)
	}
}

func TestUncoveredPlacesAreOptimistic(t *testing.T) {
	for reward, want := range map[float64]float64{-3: 0, 2: 100} {
		task := corridor
		task.Reward = reward
		a := must(agent.New(task, agent.Defaults(1), table, 1))
		_ = a.Learn(agent.Transition{State: []float64{2.5}, Reward: reward, Next: []float64{2.5}, End: true})
		if got := must(a.Values([]float64{2.5})); math.Abs(got[0]-reward) > 1e-9 || math.Abs(got[1]-want) > 1e-9 || must(a.Act([]float64{2.5})) != 1 {
			t.Errorf("with a reward of %v, a tried and an untried action are worth %v", reward, got)
		}
	}
}

func TestExplorationHasItsRate(t *testing.T) {
	s := agent.Defaults(1)
	s.Exploration = 0.3
	a, taken := must(agent.New(corridor, s, table, 5)), [2]float64{}
	for i := range 4000 {
		if action, random, _ := a.Explore([]float64{1}); random {
			taken[action] += 1.0 / 4000
		}
		_ = a.Learn(right(i % 9))
	}
	if math.Abs(taken[0]-0.15) > 0.02 || math.Abs(taken[1]-0.15) > 0.02 {
		t.Errorf("the random actions have the shares %v", taken)
	}
}

func TestAPlanHasTheValuesOfItsModel(t *testing.T) {
	for _, told := range []bool{true, false} {
		task, s := agent.Task{State: []agent.Variable{{Low: 0.5, High: 9.5}}, Actions: 2, Reward: -1}, settings(1, agent.Plan, 10)
		if s.Discount = 0.9; told {
			task.Ends = func(s []float64) bool { return s[0] > 9 }
		}
		a := must(agent.New(task, s, splits(1), 1))
		for i := range 150 {
			stay := right(i % 9)
			stay.Action, stay.Next, stay.End = 0, stay.State, false
			_, _ = a.Learn(stay), a.Learn(right(i%9))
		}
		for place := range 9 {
			want := -(1 - math.Pow(0.9, float64(9-place))) / 0.1
			if got := must(a.Values(right(place).State)); math.Abs(got[1]-want) > 1e-3 || math.Abs(got[0]-(-1+0.9*want)) > 1e-3 {
				t.Errorf("told of the end %v, place %d has the values %v, and going on is worth %v", told, place, got, want)
			}
		}
	}
}

func TestCuriosityFindsTheFlag(t *testing.T) {
	car := world.Named("car")
	for _, curious := range []bool{true, false} {
		s := settings(2, agent.Plan, 50)
		s.Curious = curious
		// Not even told where the flag is, it has nothing but curiosity to go by.
		task := taskOf(car)
		task.Ends = nil
		a, e := must(agent.New(task, s, splits(2), 1)), car.Begin(1, 0)
		train(a, car, &e, 4000, learn)
		if got := must(car.Score(a.Act)); (got > -125) != curious || a.Curious() {
			t.Errorf("curious %v, its return is %v", curious, got)
		}
	}
}

func TestAnUntriedActionKeepsItsOptimisticValue(t *testing.T) {
	car := world.Named("car")
	for _, curious := range []bool{true, false} {
		s := settings(2, agent.Values, 50)
		s.Curious = curious
		a, e := must(agent.New(taskOf(car), s, splits(2), 1)), car.Begin(1, 0)
		train(a, car, &e, 1000, learn)
		a = must(agent.Load(must(a.MarshalFrozen()), splits(2).Load, nil))
		// Split answers everywhere, and the car has not been near the flag.
		valley, flag := must(a.Values([]float64{-0.5, 0})), must(a.Values([]float64{0.45, 0.06}))
		if slices.Max(valley) > -5 || (slices.Min(flag) == 0) != curious {
			t.Errorf("curious %v, the values are %v in the valley and %v by the flag", curious, valley, flag)
		}
	}
}

// plain hides all of a learner but the two methods that every one has.
type plain struct {
	learner.Regressor
	predictions *int
}

func (p plain) Predict(x []float64) (learner.Prediction, error) {
	*p.predictions++
	return p.Regressor.Predict(x)
}

func TestEveryWayThroughARunEndsAlike(t *testing.T) {
	for _, w := range []*world.World{world.Named("puddle"), world.Named("pole")} {
		for _, method := range []agent.Method{agent.Values, agent.Plan} {
			n, task := len(w.State), taskOf(w)
			if n == 4 {
				task.Ends = nil
			}
			fresh := func(factory agent.Learners) (*agent.Agent, *world.Episode) {
				e := w.Begin(3, 0)
				return must(agent.New(task, settings(n, method, 28/n), factory, 3)), &e
			}
			straight, e := fresh(splits(n))
			train(straight, w, e, 555, learn)
			want, wantValues := must(json.Marshal(straight)), must(straight.Values(e.State))

			narrated, e := fresh(splits(n))
			train(narrated, w, e, 555, func(a *agent.Agent, step agent.Transition) error {
				_, err := a.Narrate(step)
				return err
			})
			ends := map[string]*agent.Agent{"narrated": narrated}

			original, e := fresh(splits(n))
			train(original, w, e, 237, learn)
			ends["original"], ends["cloned"] = original, must(original.Clone())
			ends["loaded"] = must(agent.Load(must(json.Marshal(original)), splits(n).Load, task.Ends))
			var group sync.WaitGroup
			for _, how := range []string{"original", "cloned", "loaded"} {
				a, e := ends[how], *e
				group.Go(func() { train(a, w, &e, 555-237, learn) })
			}
			group.Wait()
			for how, a := range ends {
				if !bytes.Equal(must(json.Marshal(a)), want) {
					t.Errorf("%s by %s: the %s agent ends otherwise", w.Name, method, how)
				}
			}

			own, e := fresh(agent.Learners{New: func(uint64) (learner.Regressor, error) { return plain{must(splits(n).New(0)), new(int)}, nil }})
			train(own, w, e, 555, learn)
			if got := must(own.Values(e.State)); got[0] != wantValues[0] || got[0] == 0 {
				t.Errorf("%s by %s: with learners of two methods the values are %v, not %v", w.Name, method, got, wantValues)
			}
			if _, err := own.Clone(); err == nil {
				t.Error("learners that cannot be copied are")
			}
		}
	}
}

// counted is plain, and can be saved.
type counted struct{ plain }

func (c counted) MarshalJSON() ([]byte, error) { return json.Marshal(c.Regressor) }

func TestPlanningIsSharedAmongTheSteps(t *testing.T) {
	car, predictions, most, all := world.Named("car"), 0, 0, 0
	count := func(l learner.Regressor, err error) (learner.Regressor, error) {
		return counted{plain{l, &predictions}}, err
	}
	factory := agent.Learners{
		New:  func(seed uint64) (learner.Regressor, error) { return count(splits(2).New(seed)) },
		Load: func(state []byte) (learner.Regressor, error) { return count(splits(2).Load(state)) },
	}
	a, e := must(agent.New(taskOf(car), settings(2, agent.Plan, 40), factory, 1)), car.Begin(1, 0)
	for range 200 {
		predictions = 0
		train(a, car, &e, 1, learn)
		most, all = max(most, predictions), all+predictions
	}
	if a.Plans() != 1 || all < 40*40*3*2 || most > all/50 {
		t.Errorf("after %d plans, one step has made %d of the %d predictions", a.Plans(), most, all)
	}
}

func TestBadStepsAreRefusedByName(t *testing.T) {
	for _, method := range []agent.Method{agent.Values, agent.Plan} {
		a := must(agent.New(corridor, settings(1, method, 10), splits(1), 1))
		before := must(json.Marshal(a))
		for want, spoil := range map[string]func(*agent.Transition){
			"the action is 2, and must be from 0 to 1":       func(s *agent.Transition) { s.Action = 2 },
			"the action is -1":                               func(s *agent.Transition) { s.Action = -1 },
			"the state has a length of 2, and a state has 1": func(s *agent.Transition) { s.State = []float64{1, 2} },
			"the next state has a length of 0":               func(s *agent.Transition) { s.Next = nil },
			"variable 1 of the next state is +Inf":           func(s *agent.Transition) { s.Next[0] = math.Inf(1) },
			"the reward is NaN":                              func(s *agent.Transition) { s.Reward = math.NaN() },
		} {
			step := right(0)
			spoil(&step)
			if err := a.Learn(step); !errors.Is(err, learner.ErrSample) || !strings.Contains(err.Error(), want) {
				t.Errorf("%v, not %q", err, want)
			}
		}
		if _, err := a.Act(nil); !errors.Is(err, learner.ErrSample) || !bytes.Equal(must(json.Marshal(a)), before) {
			t.Errorf("no state gives %v, or a refusal has changed the agent", err)
		}
	}
}

func TestBadTasksAreRefusedByName(t *testing.T) {
	unit := func(n int) (state []agent.Variable) {
		for range n {
			state = append(state, agent.Variable{High: 1})
		}
		return state
	}
	for want, task := range map[string]agent.Task{
		"number of state variables is 0":     {Actions: 2, Reward: 1},
		"number of actions is 1":             {State: unit(1), Actions: 1, Reward: 1},
		"typical reward is NaN":              {State: unit(1), Actions: 2, Reward: math.NaN()},
		"variable 1 runs from 0 to 0":        {State: make([]agent.Variable, 1), Actions: 2, Reward: 1},
		"takes 6 variables at most, not 7":   {State: unit(7), Actions: 2, Reward: 1},
		"grid of 10 nodes along 6 variables": {State: unit(6), Actions: 2, Reward: 1},
	} {
		if _, err := agent.New(task, settings(1, agent.Plan, 10), table, 1); !errors.Is(err, learner.ErrSettings) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, not %q", err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, method := range []agent.Method{agent.Values, agent.Plan} {
		s := settings(1, method, 4)
		s.Interval = 10
		a := must(agent.New(corridor, s, table, 1))
		for i := range 25 {
			_ = a.Learn(right(i % 9))
		}
		whole := must(json.Marshal(a))
		f.Add(whole)
		for _, damage := range [][2]string{{`"grid":4`, `"grid":5`}, {`"actions":2`, `"actions":3`}, {`"due":30`, `"due":3`}, {`"action":1`, `"action":7`}, {`"visited":[`, `"visited":[true,`}} {
			f.Add(bytes.Replace(whole, []byte(damage[0]), []byte(damage[1]), 1))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := agent.Load(data, func(state []byte) (learner.Regressor, error) { return tiles.Load(state) }, nil)
		if err != nil {
			if !errors.Is(err, learner.ErrDamaged) {
				t.Fatal(err)
			}
			return
		}
		for i := range 20 {
			_ = a.Learn(right(i % 9))
			_, _ = a.Act(right(0).State)
		}
	})
}
