package agent

import (
	"fmt"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/setting"
)

// Settings configure an Agent. Start from Defaults.
type Settings struct {
	// Method is the way to act. Default Values.
	Method Method `json:"method"`
	// Discount (γ) is what a reward is worth one step earlier. Default 0.98, from 0 to 0.999.
	Discount float64 `json:"discount"`
	// Exploration (ε) is the chance that Explore takes a random action. Default 0.05, from 0 to 1.
	Exploration float64 `json:"exploration"`
	// Returns (n) is the number of rewards that a value's target sums before it relies
	// on the values. Only for Values. Default 8, from 1 to 100.
	Returns int `json:"returns"`
	// Grid is the number of the planner's nodes along each state variable, from 2 to 1000.
	// The default is 71 for two variables, and 11 for four.
	Grid int `json:"grid"`
	// Interval is the number of steps from one plan to the next, or an eighth of the steps
	// so far if that is more. Default 100, from 10 to a million.
	Interval int `json:"interval"`
	// Curious counts as the best what has not been tried, in the cells of a coarse grid over up to six
	// variables. A planner stops once it has seen an end or two different rewards. Default true.
	Curious bool `json:"curious"`
}

// Method names a way to act.
type Method string

// The methods.
const (
	Values Method = "values" // learn each action's value
	Plan   Method = "plan"   // learn the dynamics and the reward, and plan in that model
)

// The most that a planner takes: state variables, and nodes times actions.
const mostPlanned, mostEntries = 6, 1_000_000

// Defaults returns the settings that suit so many state variables.
func Defaults(variables int) Settings {
	// An odd number puts a node in the middle of each range, where balancing takes place.
	grid := [...]int{201, 71, 25, 11, 7, 5}[min(max(variables, 1), mostPlanned)-1]
	return Settings{Method: Values, Discount: 0.98, Exploration: 0.05, Returns: 8, Grid: grid, Interval: 100, Curious: true}
}

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	variables, actions, world := f.Inputs, f.World.Actions, f.World
	const group = "Acting"
	entries := func(grid int) float64 { return portable.Pow(float64(grid), float64(variables)) * float64(actions) }
	planning := setting.Is("method", &s.Method, Plan)
	return setting.Rows{
		{
			Key: "method", Group: setting.OnCard,
			Field: setting.Choice(&s.Method, []setting.Option{
				{Value: string(Values), Label: "Values", Help: "The learner holds each action's value, and the agent takes the best."},
				{Value: string(Plan), Label: "Plan", Help: "The learner learns how the world moves and what it pays, and the agent plans in that model."},
			}...),
			Check: func() error {
				if s.Method == Plan && variables > mostPlanned {
					return fmt.Errorf("plan needs a grid over the state, and takes %d variables at most, not %d; use values", mostPlanned, variables)
				}
				return nil
			},
			Label: "Method", Help: "How the learner is used to act.",
		},
		{
			Key: "explore", Field: setting.Real(&s.Exploration, 0, 1), Slider: setting.Linear(0, 1), Group: group,
			Derived: "0.1 with plan; with values, 0.01 where every step pays alike, or 0 among two state variables, as optimism then explores", Derive: func() {
				s.Exploration = 0.05
				setting.Prefer(world.Uniform, &s.Exploration, 0.01)()
				setting.Prefer(world.Uniform && variables <= 2, &s.Exploration, 0)()
				setting.Prefer(s.Method == Plan, &s.Exploration, 0.1)()
			},
			Label: "Exploration", Symbol: "ε", Help: "The chance of a random action while it learns. The return is measured without any.",
		},
		{
			Key: "discount", Field: setting.Real(&s.Discount, 0, 0.999), Slider: setting.Linear(0.8, 0.999), Group: group,
			Derived: "0.99 with plan; with values, 0.95 where episodes never end", Derive: func() {
				s.Discount = 0.98
				setting.Prefer(world.Continuing, &s.Discount, 0.95)()
				setting.Prefer(s.Method == Plan, &s.Discount, 0.99)()
			},
			Label: "Discount", Symbol: "γ", Help: "What a reward is worth one step earlier. The agent looks about 1/(1−γ) steps ahead.",
		},
		{
			Key: "returns", Field: setting.Int(&s.Returns, 1, 100), Slider: setting.Log(1, 100), Unit: "steps", Group: group, Needs: setting.Is("method", &s.Method, Values),
			Derived: "10 where every step pays alike, and 5 where rewards are known to differ", Derive: func() {
				setting.Prefer(world.Uniform, &s.Returns, 10)()
				setting.Prefer(world.Shaped, &s.Returns, 5)()
			},
			Label: "Length of returns", Symbol: "n", Help: "How many rewards a value's target sums before it relies on the values. Long returns spread news faster, and are noisier.",
		},
		{
			Key: "nodes", Field: setting.Int(&s.Grid, 2, 1000), Slider: setting.Log(4, 200), Group: group, Needs: planning,
			Check: func() error {
				if s.Method == Plan && entries(s.Grid) > mostEntries {
					return fmt.Errorf("a grid of %d nodes along %d variables, with %d actions, has over %d values to plan", s.Grid, variables, actions, mostEntries)
				}
				return nil
			},
			Derived: "11 for four state variables, or 15 if some are angles; fewer for more variables or very many actions", Derive: func() {
				setting.Prefer(world.Angles && variables == 4, &s.Grid, 15)()
				for s.Grid > 2 && entries(s.Grid) > mostEntries {
					s.Grid--
				}
			},
			Label: "Planning grid", Help: "The number of nodes along each state variable at which the planner finds values.",
		},
		{
			Key: "replan", Field: setting.Int(&s.Interval, 10, 1e6), Slider: setting.Log(10, 10000), Unit: "steps", Group: group, Needs: planning,
			Derive: func() { setting.Prefer(entries(s.Grid) > 100_000, &s.Interval, 500)() }, Derived: "500 for a large grid",
			Label: "Planning interval", Help: "The steps from one plan to the next, or an eighth of the steps so far if that is more.",
		},
		{
			Key: "curious", Field: setting.Switch(&s.Curious), Group: group,
			Derived: "with values, 0 for XCSF, LWPR and tile coding, whose fields show where they have been",
			Label:   "Curiosity", Help: "Counts as the best what it has not tried. A planner stops once it has seen an end or two different rewards.",
		},
	}
}
