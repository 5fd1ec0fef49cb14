package stream

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
)

// AgentExample is the settings of a new agent, for messages and the help.
const AgentExample = "a=split&a.method=plan&domain=-1.2:0.6,-0.07:0.07&actions=3"

// taskKeys describe a world of the user's own.
var taskKeys = []string{"domain", "inputs", "actions", "wraps", "reward"}

// newAgent makes an agent for a world of the user's own.
func newAgent(settings link.Pairs) (*model.Model, error) {
	for _, pair := range settings.Without(taskKeys...).Without("v", "seed", "samples") {
		if !link.OfLane(pair.Key) {
			return nil, fmt.Errorf("%s: a new agent takes only %s, seed, and a learner with its settings, as in %s", words.Quote(pair.Key), strings.Join(taskKeys, ", "), AgentExample)
		}
	}
	names, task, err := readTask(settings)
	if err != nil {
		return nil, err
	}
	e, err := experiment.ReadLane(settings.Without(taskKeys...), setting.Facts{
		Inputs: len(names), Outputs: 1, World: setting.World{Actions: task.Actions, Angles: settings.Get("wraps") != ""},
	})
	if err != nil {
		return nil, err
	}
	d := e.Lanes[0].AgentDesign(e.Seeds()[0])
	d.Names, d.Task = names, task
	m, err := model.NewAgent(d)
	if err == nil {
		m.Link = linkOf(e, m)
	}
	return m, err
}

func readTask(settings link.Pairs) (names []string, task agent.Task, err error) {
	if settings.Get("domain") == "" {
		return nil, task, errors.New("a new agent needs domain, the range of each state variable, as in " + AgentExample)
	}
	state, err := (&Stream{settings: settings}).side("inputs", "domain", "x", 0, agent.MostVariables)
	if err != nil {
		return nil, task, err
	}
	names = state.columns.Names()
	for i, r := range state.ranges {
		if slices.Index(names, names[i]) != i {
			return nil, task, fmt.Errorf("two state variables have the name %s", words.Quote(names[i]))
		}
		task.State = append(task.State, agent.Variable{Low: r.Low, High: r.High})
	}
	for _, s := range []setting.Setting{
		{Key: "actions", Field: setting.Int(&task.Actions, 2, agent.MostActions)}, {Key: "reward", Field: setting.Real(&task.Reward, -1e12, 1e12)},
	} {
		if !settings.Has(s.Key) {
			continue
		}
		if err := s.Give(settings.Get(s.Key)); err != nil {
			return nil, task, link.Fault{Key: s.Key, Value: settings.Get(s.Key), Cause: err}
		}
	}
	for _, name := range link.Names(settings.Get("wraps")) {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, task, link.Fault{Key: "wraps", Value: name, Cause: errors.New("there is no such state variable; there are " + strings.Join(names, ", "))}
		}
		task.State[i].Wraps = true
	}
	return names, task, nil
}

// Move asks an agent for its action at Step.State, and then teaches it the step if it Learns.
type Move struct {
	Step agent.Transition
	// Explores makes the action a random one now and then, as the setting explore says.
	Learns, Explores bool
}

// Choice is what an agent said before it learned.
type Choice struct {
	Action int       `json:"action"`
	Values []float64 `json:"values"`
}

// Act carries a move out. One that is refused changes nothing.
func (s *Stream) Act(move Move) (c Choice, err error) {
	if err := s.checkMove(move); err != nil {
		return c, err
	}
	a := s.Agent()
	if c.Values, err = a.Values(move.Step.State); err != nil {
		return c, err
	}
	if move.Explores {
		c.Action, _, err = a.Explore(move.Step.State)
	} else {
		c.Action, err = a.Act(move.Step.State)
	}
	if err == nil && move.Learns {
		if err = s.Step(move.Step); errors.Is(err, learner.ErrDiverged) {
			s.diverged = err
		}
	}
	return c, err
}

func (s *Stream) checkMove(move Move) error {
	if s.Agent() == nil {
		return model.ErrPredicts
	}
	length := func(key string, state []float64) error {
		if len(state) == len(s.Inputs) {
			return nil
		}
		return lengthError{fmt.Sprintf("%s has %s, and a state has %d: %s", key, words.Count(len(state), "value"), len(s.Inputs), strings.Join(s.Inputs.Names(), ", "))}
	}
	if err := length("x", move.Step.State); err != nil || !move.Learns {
		return err
	}
	if err := length("next", move.Step.Next); err != nil {
		return err
	}
	if s.diverged != nil {
		return s.diverged
	}
	return s.CheckStep(move.Step)
}

// lengthError is a state of the wrong length. It is a learner.ErrSample.
type lengthError struct{ text string }

func (e lengthError) Error() string { return e.text }
func (e lengthError) Unwrap() error { return learner.ErrSample }

// stepKeys are those that a line has all of, or none. Its end may be left out.
var stepKeys = []string{"action", "reward", "next"}

// readMoves reads an agent's line: one move or, where x is a list of states, a list under each key.
func readMoves(object map[string]any) (moves []Move, listed bool, err error) {
	learns := slices.ContainsFunc(append(stepKeys, "end"), func(key string) bool { _, given := object[key]; return given })
	for _, key := range stepKeys {
		if _, given := object[key]; learns && !given {
			return nil, false, fmt.Errorf(`the step has no %s; a step is like {"x": [0, 1], "action": 2, "reward": -1, "next": [0.1, 1], "end": false}`, key)
		}
	}
	states, _ := object["x"].([]any)
	if len(states) > 0 {
		_, listed = states[0].([]any)
	}
	if !listed {
		move, err := readMove(object, learns)
		return []Move{move}, false, err
	}
	for i := range states {
		row := map[string]any{"explore": object["explore"]}
		for _, key := range append(stepKeys, "end", "x") {
			if value, given := object[key]; given {
				list, _ := value.([]any)
				if len(list) != len(states) {
					return nil, true, fmt.Errorf("x has %s, so %s must be a list of as many", words.Count(len(states), "row"), key)
				}
				row[key] = list[i]
			}
		}
		move, err := readMove(row, learns)
		if err != nil {
			return nil, true, fmt.Errorf("row %d: %w", i+1, err)
		}
		moves = append(moves, move)
	}
	return moves, true, nil
}

func readMove(object map[string]any, learns bool) (move Move, err error) {
	move.Learns, move.Explores = learns, object["explore"] == true
	if move.Step.State, err = numbers("x", object["x"]); err != nil || !learns {
		return move, err
	}
	action, isNumber := object["action"].(float64)
	if !isNumber || action != math.Trunc(action) || math.Abs(action) > 1e9 {
		return move, fmt.Errorf("action is %s, and must be a whole number, counted from 0", shown(object["action"]))
	}
	move.Step.Action = int(action)
	if move.Step.Reward, isNumber = object["reward"].(float64); !isNumber {
		return move, fmt.Errorf("reward is %s, and must be a number", shown(object["reward"]))
	}
	if end, given := object["end"]; given && end != false && end != true {
		return move, fmt.Errorf("end is %s, and must be true or false", shown(end))
	}
	move.Step.End = object["end"] == true
	move.Step.Next, err = numbers("next", object["next"])
	return move, err
}

// obeyMoves checks all the moves first, so that a bad one changes nothing.
func (s *Stream) obeyMoves(moves []Move, listed bool) (any, error) {
	if !listed {
		return s.Act(moves[0])
	}
	for i, move := range moves {
		if err := s.checkMove(move); err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	var all struct {
		Action []int       `json:"action"`
		Values [][]float64 `json:"values"`
	}
	for i, move := range moves {
		c, err := s.Act(move)
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
		all.Action, all.Values = append(all.Action, c.Action), append(all.Values, c.Values)
	}
	return all, nil
}

// linkOf is the link of a model that was made for a stream.
func linkOf(e *experiment.Experiment, m *model.Model) string {
	own := link.Pairs{{Key: "file", Value: fileName}, {Key: "inputs", Value: link.JoinNames(m.Inputs.Names())}, {Key: "output", Value: link.JoinNames(m.Outputs.Names())}}
	return slices.Concat(e.Link.With("seed", strconv.FormatUint(e.Seeds()[0], 10)), own).String()
}
