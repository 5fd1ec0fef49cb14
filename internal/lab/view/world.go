package view

import (
	"strconv"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem/world"
)

// World is the world to show, or nil.
func (v *View) World() *world.World {
	if v.Problem == nil {
		return nil
	}
	return v.Problem.World
}

// mapOptions are what a map can show. A world has no target to hold a prediction against.
func (v *View) mapOptions() []setting.Option {
	action := setting.Option{Value: "action", Label: "action"}
	if v.World() != nil {
		return []setting.Option{action, {Value: "prediction", Label: "value"}}
	}
	options := []setting.Option{{Value: "prediction", Label: "prediction"}, {Value: "target", Label: "target"}, {Value: "error", Label: "error"}, {Value: "disagreement", Label: "disagreement"}}
	if v.Problem == nil {
		return append(options, action)
	} else if v.Problem.Classes != nil {
		return options[:2]
	}
	return options
}

// actionRow offers a world's actions by their names. The manual has no world.
func (v *View) actionRow() *setting.Setting {
	row := &setting.Setting{
		Key: "action", Field: setting.Text(new("0"), "an action's number, from 0"), Needs: setting.When("a world", v.World() != nil), Group: setting.OnMap,
		Label: "Fields of", Help: "Each action has learners of its own. The map shows the fields of this one's values, or under plan of the hardest part of its model.",
	}
	if w := v.World(); w != nil {
		var options []setting.Option
		for i, name := range w.Actions {
			options = append(options, setting.Option{Value: strconv.Itoa(i), Label: name})
		}
		row.Field = setting.Index(&v.Action, options...)
	}
	return row
}
