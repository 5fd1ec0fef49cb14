package view

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/arm"
)

// GroupArm holds the controls for playing with the arm.
const GroupArm = "arm"

// snapshotRows decide what a run's snapshots hold.
func (v *View) snapshotRows() setting.Rows {
	withArm := setting.When("fn=reach", v.HasArm())
	return setting.Rows{
		{
			Key: "show", Field: v.showField(), Needs: setting.When("several outputs, or three or more classes", v.Facts.Outputs != 1 || v.Facts.Classes > 2), Group: setting.OnTarget,
			Label: map[bool]string{false: "Output shown", true: "Fields of"}[v.Facts.Classes > 0], Help: "The output whose pictures and errors are shown, or the class whose fields are.",
		},
		{
			Key: "arrows", Field: setting.Switch(&v.Arrows), Needs: setting.When("two or more inputs, and no world or classes", v.Facts.Inputs != 1 && v.World() == nil && v.Facts.Classes == 0), Group: setting.OnMap,
			Label: "Slopes", Help: "Arrows on the map that point uphill, along the gradient of the prediction. The steeper, the longer.",
		},
		v.actionRow(),
		{
			Key: "aim", Field: setting.Parsed(aimForm, func() string { return Aim(v.Route) }, v.readAim), Needs: withArm, Group: GroupArm,
			Label: "Goal", Help: "What the arm in the picture goes for. It is only watched: what it does there is never learned from.",
		},
		{
			Key: "eyes", Field: setting.Switch(&v.Eyes), Needs: withArm, Group: GroupArm,
			Label: "Eyes", Help: "With its eyes off, the arm in the picture steers the ring, where its model predicts the hand, to the goal.",
		},
	}
}

// ViewKeys holds all of the view that decides a snapshot.
func (v *View) ViewKeys() (pairs link.Pairs) {
	keys := []string{"show", "arrows", "action", "aim", "eyes", "slice", "map", "zoom", "tint", "cube", "speed"}
	for _, s := range v.Rows {
		switch {
		case !s.Needs.Met():
		case slices.Contains(keys, s.Key), slices.Contains(v.levels, s), s.Key == "panels" && (v.HasArm() || v.World() != nil), slices.Contains(v.held, s) && s.Given():
			pairs = append(pairs, link.Pair{Key: s.Key, Value: s.Value()})
		case slices.Contains(v.held, s): // its default is only about the middle
			pairs = append(pairs, link.Pair{Key: s.Key})
		}
	}
	return pairs
}

// Mapped reports whether any picture shows a lane's predictions over the slice. An arm's or a world's need not.
func (v *View) Mapped() bool {
	return !v.HasArm() && v.World() == nil || slices.Contains(v.Panels, "surface") || slices.Contains(v.Panels, "map")
}

// showField offers the problem's outputs by their names. The manual has no problem.
func (v *View) showField() setting.Field {
	if v.Problem == nil {
		return setting.Text(new("1"), "an output's number, from 1")
	}
	var options []setting.Option
	names := problem.Names(v.Problem.Outputs)
	if len(v.Problem.Classes) > 2 {
		names = v.Problem.Classes
	}
	for k, name := range names {
		options = append(options, setting.Option{Value: strconv.Itoa(k + 1), Label: name})
	}
	return setting.Index(&v.Output, options...)
}

const aimForm = "tour, circle, eight, or a place x,y within ±3"

// Aim is a route as a link spells it.
func Aim(r arm.Route) string {
	if r.Name != "" {
		return r.Name
	}
	return words.Exact(r.Fixed.X) + "," + words.Exact(r.Fixed.Y)
}

func (v *View) readAim(text string) error {
	if name := strings.ToLower(strings.TrimSpace(text)); slices.Contains([]string{arm.Tour, arm.Circle, arm.Eight}, name) {
		v.Route = arm.Route{Name: name}
		return nil
	}
	place, err := setting.Numbers(text)
	if err != nil || len(place) != 2 || max(math.Abs(place[0]), math.Abs(place[1])) > 3 {
		return errors.New("it must be " + aimForm)
	}
	v.Route = arm.Route{Fixed: arm.Point{X: place[0], Y: place[1]}}
	return nil
}
