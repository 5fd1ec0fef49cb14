package kinds

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/sim/agent"
)

// defaults are values for rows, by their keys.
type defaults = map[string]any

// acting gives the defaults of each learner that needs its own in an agent: for
// holding values, and for holding a model to plan in.
//
// Values move as they are learned, and an episode's samples come close together. So
// fields are small, keep their shape, and forget by their own samples alone. A
// model stands still and is smooth, and must be right after few samples, so its
// fields are wide and curved, and forget nothing.
var acting = map[string]func(f setting.Facts) (values, plan defaults){
	"xcsf": func(f setting.Facts) (values, plan defaults) {
		// Values are never accurate for long, so rules breed rarely, and all have a say.
		values = defaults{
			"pop": 1000, "radius": 0.07, "min_radius": 0.04, "shape": "axis", "forgetting": 0.95, "prior": 10, "theta_ga": 2000,
			"eps0": 0.002, "graded": 1, "mix": "error", "nu": 0, "condense": 0, "closest": 0, "curious": 0,
		}
		plan = defaults{
			"pop": 60, "radius": 0.5, "min_radius": 0.2, "model": "quadratic", "mix": "error", "eps0": 0.0005, "theta_ga": 200, "condense": 0, "closest": 0,
		}
		switch {
		case f.Inputs > 2 && f.World.Angles:
			values["radius"], values["min_radius"], values["forgetting"] = 0.3, 0.2, "0.99"
			plan["pop"], plan["min_radius"] = 40, 0.3
		case f.Inputs > 2:
			values["radius"], values["min_radius"], values["forgetting"] = 0.3, 0.2, "0.99"
			plan["pop"], plan["radius"], plan["min_radius"], plan["model"] = 30, 2, 1, "linear"
		case detailed(f):
			plan["pop"], plan["radius"], plan["min_radius"], plan["theta_ga"] = 300, 0.12, 0.07, 1000
		}
		return values, plan
	},
	"lwpr": func(f setting.Facts) (values, plan defaults) {
		values = defaults{
			"update": "rls", "update_d": 0, "kernel": "bisquare", "init_d": 300, "init_s2": 0.01, "init_lambda": 0.94, "final_lambda": 0.94, "curious": 0,
		}
		plan = defaults{"update": "rls", "update_d": 0, "init_d": 60, "init_s2": 0.001}
		if detailed(f) {
			plan["init_d"] = 200
		}
		if f.Inputs > 2 {
			values["pop"], values["init_d"], values["init_lambda"], values["final_lambda"] = 500, 20, 0.99, 0.99
			if plan["pop"], plan["init_d"] = 200, 1; f.World.Angles {
				plan["init_d"], plan["kernel"] = 10, "bisquare"
			}
		}
		return values, plan
	},
	"split": func(f setting.Facts) (values, plan defaults) {
		// Where rewards differ from place to place, cuts are worth more than forgetting.
		values, plan = defaults{}, defaults{"model": "quadratic", "pop": 60}
		if !f.World.Shaped {
			values["memory"] = 30000
		}
		// A curved cell among more inputs is large, and a planner has many learners.
		if f.Inputs == 4 && f.World.Angles {
			plan["model"], plan["pop"] = "cubic", 8
		} else if f.Inputs > 2 {
			plan["pop"] = 16
		}
		return values, plan
	},
	"forest": func(setting.Facts) (values, plan defaults) {
		return defaults{"trees": 2, "model": "linear", "pop": 400, "memory": 10000}, defaults{"trees": 2, "model": "quadratic", "pop": 200}
	},
	"rules": func(setting.Facts) (values, plan defaults) {
		return defaults{"pop": 64, "memory": 5000}, defaults{"pop": 32}
	},
	"knn":    func(setting.Facts) (values, plan defaults) { return defaults{"memory": 3000}, nil },
	"linear": func(setting.Facts) (values, plan defaults) { return defaults{"memory": 3000}, nil },
	"net": func(setting.Facts) (values, plan defaults) {
		// Without a replay buffer, each stretch of an episode would undo the last.
		return defaults{"replay": 3000, "memory": 3000, "rate": 0.003}, defaults{"replay": 5000, "batch": 2, "rehearsals": 16, "layers": 2, "units": 16}
	},
	"tiles": func(f setting.Facts) (values, plan defaults) {
		if f.Inputs > 2 {
			return defaults{"tilings": 8, "side": 6, "step": 0.1, "curious": 0}, defaults{"side": 4, "step": 0.5}
		}
		return defaults{"side": 12, "step": 0.1, "curious": 0}, defaults{"side": 6, "tilings": 16, "step": 0.5}
	},
}

// detailed tells of costs on the way to an end. They are those of obstacles, which a model needs small fields for.
func detailed(f setting.Facts) bool { return f.World.Shaped && !f.World.Continuing }

// ConfigureAgent binds fresh settings for a lane that acts: the agent's, and then its learners'.
func (k *Kind) ConfigureAgent(f setting.Facts) (Config, *agent.Settings) {
	c, s := k.Configure(f, nil), agent.Defaults(f.Inputs)
	for _, row := range c.Settings {
		if row.Group == setting.OnCard && row.Key != setting.MemoryKey { // the world needs the card's room
			row.Group = "Main"
		}
	}
	c.Settings = append(s.Rows(f), c.Settings...)
	if own := acting[k.Name]; own != nil {
		values, plan := own(f)
		c.Settings.InsteadIf(setting.Is("method", &s.Method, agent.Values), values).InsteadIf(setting.Is("method", &s.Method, agent.Plan), plan)
	}
	return c, &s
}

// AgentDials are the settings of an agent that tuning searches, beside its learner's.
func AgentDials() []Dial {
	return []Dial{times("returns", 0.3, 3), among("discount", "0.95", "0.98", "0.99"), among("explore", "0", "0.01", "0.05", "0.1")}
}
