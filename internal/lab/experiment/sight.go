package experiment

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem/arm"
)

// Sight is the part of the view that decides what a run's snapshots hold.
type Sight struct {
	// Show is the number of the output that pictures show, from 1.
	Show   string
	Arrows bool
	// Route and Eyes say what a watched arm does.
	Route arm.Route
	Eyes  bool
}

// GroupArm holds the controls for playing with the arm.
const GroupArm = "arm"

func (e *Experiment) sightRows() setting.Rows {
	s := &e.View.Sight
	*s = Sight{Show: "1", Route: arm.Route{Name: arm.Tour}, Eyes: true}
	withArm := setting.When("fn=reach", e.Facts.Arm)
	return setting.Rows{
		{
			Key: "show", Field: e.showField(), Needs: setting.When("several outputs", e.Facts.Outputs != 1), Group: setting.OnTarget,
			Label: "Output shown", Help: "The output that the pictures show. Errors are means over all outputs.",
		},
		{
			Key: "arrows", Field: setting.Switch(&s.Arrows), Needs: withSeveral(e.Facts), Group: setting.OnMap,
			Label: "Slopes", Help: "Arrows on the map that point uphill, along the gradient of the prediction. The steeper, the longer.",
		},
		{
			Key: "aim", Field: setting.Parsed(aimForm, func() string { return Aim(s.Route) }, s.readAim), Needs: withArm, Group: GroupArm,
			Label: "Goal", Help: "What the arm in the picture goes for. It is only watched: what it does there is never learned from.",
		},
		{
			Key: "eyes", Field: setting.Switch(&s.Eyes), Needs: withArm, Group: GroupArm,
			Label: "Eyes", Help: "With its eyes off, the arm in the picture steers its ghost, where its model says that the hand is, to the goal.",
		},
	}
}

// SightLink holds all that decides a snapshot, beside its run.
func (e *Experiment) SightLink() (pairs link.Pairs) {
	sight := new(Experiment).sightRows()
	for _, s := range e.Settings {
		if !s.Needs.Met() {
			continue
		}
		if sight.Find(s.Key) != nil || slices.Contains([]string{"slice", "map", "zoom", "tint", "cube", "speed"}, s.Key) || s.Key == "panels" && e.Facts.Arm {
			pairs = append(pairs, link.Pair{Key: s.Key, Value: s.Value()})
		} else if isHold(s.Key) { // its default is only about the middle
			pairs = append(pairs, link.Pair{Key: s.Key, Value: e.Link.Get(s.Key)})
		}
	}
	for _, l := range e.Lanes {
		if s := l.Settings.Find(kinds.TreeKey); s != nil {
			pairs = append(pairs, link.Pair{Key: l.ID + "." + s.Key, Value: s.Value()})
		}
	}
	return pairs
}

// Mapped reports whether any picture shows a lane's predictions over the slice. The arm's need not.
func (e *Experiment) Mapped() bool {
	return !e.Facts.Arm || slices.Contains(e.View.Panels, "surface") || slices.Contains(e.View.Panels, "map")
}

// showField offers the problem's outputs by their names. The manual has no problem.
func (e *Experiment) showField() setting.Field {
	if e.Problem == nil {
		return setting.Text(&e.View.Show, "an output's number, from 1")
	}
	var options []setting.Option
	for k, axis := range e.Problem.Outputs {
		options = append(options, setting.Option{Value: strconv.Itoa(k + 1), Label: axis.Name})
	}
	return setting.Choice(&e.View.Show, options...)
}

// Shown is the output that pictures show, counted from 0.
func (e *Experiment) Shown() int {
	number, _ := strconv.Atoi(e.View.Show) // checked by its row
	return number - 1
}

const aimForm = "tour, circle, eight, or a place x,y within ±3"

// Aim is a route as a link spells it.
func Aim(r arm.Route) string {
	if r.Name != "" {
		return r.Name
	}
	return words.Exact(r.Fixed.X) + "," + words.Exact(r.Fixed.Y)
}

func (s *Sight) readAim(text string) error {
	if name := strings.ToLower(strings.TrimSpace(text)); slices.Contains([]string{arm.Tour, arm.Circle, arm.Eight}, name) {
		s.Route = arm.Route{Name: name}
		return nil
	}
	place, err := setting.Numbers(text)
	if err != nil || len(place) != 2 || max(math.Abs(place[0]), math.Abs(place[1])) > 3 {
		return errors.New("it must be " + aimForm)
	}
	s.Route = arm.Route{Fixed: arm.Point{X: place[0], Y: place[1]}}
	return nil
}
