package observe

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem/world"
	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
)

// narrateStep tells an agent's next step: the values, the choice, the reward and the update. A copy of the agent learns it.
func (o *Observer) narrateStep(r *run.Run) (sample string, scenes []Scene, err error) {
	w, own := o.problem.World, r.Acting()
	step, random, err := own.Next(r.Model)
	if err != nil {
		return "", nil, err
	}
	a, err := r.Model.Agent().Clone()
	if err != nil {
		return "", nil, err
	}
	before, episode := present(r), own.Episode.Number
	if w.Over(own.Episode) {
		before, episode = moment{states: [][]float64{step.State}}, episode+1
	}
	if before.values, err = a.Values(step.State); err != nil {
		return "", nil, err
	}
	updates, err := a.Narrate(step)
	if err != nil {
		return "", nil, err
	}
	slices.SortStableFunc(updates, func(p, q agent.Update) int { return q.Age - p.Age })
	chosen, after := before, before
	before.action, chosen.action = noAction, step.Action
	after.states, after.action = append(slices.Clip(before.states), step.Next), step.Action
	after.steps, after.earned = before.steps+1, before.earned+step.Reward

	add := func(name, caption string, m moment, updates ...agent.Update) {
		s := o.blank()
		s.World = o.episode(episodeTitle(episode), m, nil)
		for _, u := range updates {
			o.addUpdate(s, r, u)
		}
		scenes = append(scenes, Scene{name, caption, s.Encode()})
	}
	add("values", tellValues(w, r.Model.Agent(), before.values), before)
	add("choice", tellChoice(w, a, before.values, step.Action, random), chosen)
	add("reward", o.tellReward(step), after)
	if a.Settings().Method == agent.Plan {
		shown := slices.DeleteFunc(slices.Clone(updates), func(u agent.Update) bool { return u.Learner != looks[w.Name].modelled })
		add("update", tellModel(w, updates, a.Plans() > r.Model.Agent().Plans()), after, shown...)
	} else {
		add("update", tellReturns(w, a, updates), after, updates[:min(1, len(updates))]...)
	}
	return o.describeSample(step.State), scenes, nil
}

// addUpdate marks where a learner was taught, and the fields of the first stage of its own account that has any.
func (o *Observer) addUpdate(s *snapshot.Snapshot, r *run.Run, update agent.Update) {
	u, v := o.slice.Project(update.State)
	s.Points = append(s.Points, snapshot.Point{U: narrow(u), V: narrow(v)})
	if i := slices.IndexFunc(update.Stages, func(stage learner.Stage) bool { return len(stage.Fields) > 0 }); i >= 0 {
		o.addStage(s, r, update.State, update.Stages[i])
	}
}

func number(value float64) string { return words.Typeset(value, 4) }

func quoted(name string) string { return "“" + name + "”" }

func listValues(w *world.World, values []float64) string {
	var each []string
	for action, value := range values {
		each = append(each, w.Actions[action]+" "+number(value))
	}
	return strings.Join(each, ", ")
}

func tellValues(w *world.World, a *agent.Agent, values []float64) string {
	source := "Each action's learner predicts the discounted sum of the rewards to come"
	switch planning := a.Settings().Method == agent.Plan; {
	case planning && a.Plans() == 0:
		source = "There is no plan yet, so all actions are worth the same"
	case a.Curious():
		source = "The plan, which still counts unvisited places as the best, gives each action's value"
	case planning:
		source = "The plan gives each action's value, the discounted sum of the rewards to come"
	}
	return source + ": " + listValues(w, values) + "."
}

func tellChoice(w *world.World, a *agent.Agent, values []float64, action int, random bool) string {
	name := quoted(w.Actions[action])
	switch {
	case random:
		return fmt.Sprintf("It explores, as it does with a chance of ε = %s, and takes %s at random.", number(a.Settings().Exploration), name)
	case slices.Contains(slices.Delete(slices.Clone(values), action, action+1), values[action]):
		return "Several actions share the greatest value, and it takes one of them, " + name + "."
	}
	return "It takes " + name + ", whose value is the greatest."
}

func (o *Observer) tellReward(step agent.Transition) string {
	told := fmt.Sprintf("The world pays %s, and moves on to %s.", number(step.Reward), o.describeSample(step.Next))
	if step.End {
		told += " That ends the episode."
	}
	return told
}

// tellReturns tells of the first of the steps that learned their returns.
func tellReturns(w *world.World, a *agent.Agent, updates []agent.Update) string {
	if len(updates) == 0 {
		return fmt.Sprintf("No value changes yet: a step waits for up to %s before its return is learned.", words.Count(a.Settings().Returns, "reward"))
	}
	u, which := updates[0], "this step"
	if u.Age > 0 {
		which = "the step " + words.Exact(float64(u.Age)) + " back"
	}
	told := fmt.Sprintf("The return of %s is now known, %s: the discounted rewards since, plus the value still to come. The value of %s there goes from %s to %s.",
		which, number(u.Target), quoted(w.Actions[u.Action]), number(u.Before), number(u.After))
	if len(updates) > 1 {
		told += " " + words.Count(len(updates)-1, "later step") + " learned too."
	}
	return told
}

func tellModel(w *world.World, updates []agent.Update, planned bool) string {
	var each []string
	for _, u := range updates {
		what := "reward"
		if u.Learner < len(w.State) {
			what = "change of " + w.State[u.Learner].Name
		}
		each = append(each, fmt.Sprintf("%s %s (it expected %s)", what, words.Typeset(u.Target, 3), words.Typeset(u.Before, 3)))
	}
	told := "The model of " + quoted(w.Actions[updates[0].Action]) + " learns: " + strings.Join(each, ", ") + "."
	if planned {
		return told + " A new plan comes into use."
	}
	return told + " The values change with the next plan."
}
