// Package scene is the page's description of what the renderer should draw.
// The shell's type is generated from Scene, and cmd/wasm reads it field by field.
package scene

import (
	"image"
	"slices"
	"strings"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/snapshot"
)

// Snapshots are stored under Target, under a lane's letter, or under the
// letter, a dot and one of the layers.
const (
	Target  = "target"
	Earlier = "earlier" // the lane as it was before its last change
	Band    = "band"    // curves over several seeds
	Focus   = "focus"   // the fields that are inspected or narrated
	Sweep   = "sweep"   // a sweep of one setting
	Moving  = "moving"  // an arm or a world in motion, which stands in for the lane's still one
)

// The kinds of panel. Any other kind is the name of a series, drawn as curves.
const (
	Surface = "surface"
	Map     = "map"
	Line    = "line"  // a function of one input
	Fit     = "fit"   // predicted against actual
	Cube    = "cube"  // the ellipsoids of three inputs
	Arm     = "arm"   // the robot arm in its plane
	World   = "world" // the body that an agent moves
)

// What lies beneath a map's ellipses, if not the prediction.
const (
	ShowTarget       = "target"
	ShowError        = "error"
	ShowDisagreement = "disagreement"
	ShowAction       = "action"
)

// Scene is everything about a picture but its snapshots.
type Scene struct {
	Panels []Panel
	Lanes  []Lane
	Look   Look
	// Beneath is what the maps show.
	Beneath string
	Camera  Camera
	// Window is the part of the slice that the maps show.
	Window snapshot.Window
	// Cursor is the inspected place in the whole slice, and Readout the place on the curves.
	Cursor, Readout Place
}

// Key is what the shell calls a field of the scene.
func Key(field string) string { return strings.ToLower(field) }

// Panel is one slot of the page.
type Panel struct {
	Kind string
	// Lane is a letter or Target, and empty in a panel that all lanes share.
	Lane   string
	Title  string
	Bounds image.Rectangle
}

// Lane is how one lane is drawn.
type Lane struct {
	ID, Name string
	Colour   palette.RGB
	// Scale is the share of their true size at which ellipses are drawn.
	Scale float32
}

// Look is the theme and the sizes.
type Look struct {
	Paper, Ink, Muted, Rule palette.RGB
	// Pixel is the size of a CSS pixel, and Type that of a label, in device pixels.
	Pixel, Type float32
}

// Camera is the direction from which all surfaces are seen, in degrees.
type Camera struct{ Turn, Tilt float32 }

// Place is a point in a panel, if Set.
type Place struct {
	Set  bool
	U, V float32
}

// Within gives a place of the whole slice in the shares of a window. Outside the window it is not Set.
func (p Place) Within(w snapshot.Window) Place {
	u, v := (p.U-w.U)/w.Side(), (p.V-w.V)/w.Side()
	return Place{p.Set && min(u, v) >= 0 && max(u, v) <= 1, u, v}
}

// SameLayout reports whether two scenes differ at most in camera, window and cursors.
func (s Scene) SameLayout(t Scene) bool {
	return slices.Equal(s.Panels, t.Panels) && slices.Equal(s.Lanes, t.Lanes) && s.Look == t.Look && s.Beneath == t.Beneath
}

// Lane finds a lane by its letter. Anything else is drawn in plain ink.
func (s Scene) Lane(id string) Lane {
	if i := slices.IndexFunc(s.Lanes, func(l Lane) bool { return l.ID == id }); i >= 0 {
		return s.Lanes[i]
	}
	return Lane{ID: id, Colour: s.Look.Ink, Scale: 1}
}
