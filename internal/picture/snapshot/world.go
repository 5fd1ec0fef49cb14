package snapshot

import "fieldlab/internal/picture/palette"

// World is one moment of an episode, as a drawing and as a path on the map.
type World struct {
	// Across and Up are the frame in which the Shapes lie. They have the same unit.
	Across, Up Axis
	Shapes     []Shape
	// Title says whose episode it is, and Scores how it stands.
	Title   string
	Scores  []Score
	Actions []Action
	// Path is the episode on the map, in pieces where an angle wraps. It ends at the present state.
	Path []Path
}

// Shape is a line with round ends through pairs (x, y), or with one pair a dot.
type Shape struct {
	Pairs []float32
	// Width is in the frame's unit. However small it is, the line can be seen.
	Width, Opacity float32
	Tone           Tone
	// Filled makes it a polygon, all of which must be in sight of its first corner.
	Filled, Dashed bool
}

// Score is a named number of an episode.
type Score struct {
	Name  string
	Value float32
}

// Action is one of a world's actions, with its Value at the present state.
type Action struct {
	Name, Symbol string
	Value        float32
	Chosen       bool
}

// PolicySide is the number of points along each axis of a snapshot's Policy.
const PolicySide = 121

// Tone is the part that a shape plays, from which its colour follows.
type Tone int

// The tones.
const (
	Paper Tone = iota
	Ground
	Steel
	Ink
	Body  // the lane's colour
	Joint // the same, nearer to the ink
	Goal
	Water
)

// Colour gives a tone's colour for a lane and a theme.
func (t Tone) Colour(lane, ink, paper palette.RGB) palette.RGB {
	return [...]palette.RGB{
		Paper: paper, Ground: paper.Mix(ink, 0.08), Steel: paper.Mix(ink, 0.5), Ink: ink,
		Body: lane, Joint: lane.Mix(ink, 0.45), Goal: palette.Hex(0xe9a800), Water: palette.Hex(0x3d9bd1),
	}[t]
}

// ActionColour shades the places on a map where one of so many actions is chosen. The middle one of three does nothing, and is grey.
func ActionColour(action, actions int, paper palette.RGB) palette.RGB {
	// Okabe and Ito's colours, which colour-blind readers can tell apart.
	colours := []uint32{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7}
	if actions == 3 {
		colours = []uint32{colours[0], 0xaaaaaa, colours[1]}
	}
	return paper.Mix(palette.Hex(colours[action%len(colours)]), 0.33)
}

func (w *World) code(c *coder) {
	c.axes(&w.Across, &w.Up)
	list(c, &w.Shapes, func(s *Shape) {
		c.grids(&s.Pairs)
		c.floats(&s.Width, &s.Opacity)
		c.int((*int)(&s.Tone))
		c.bool(&s.Filled)
		c.bool(&s.Dashed)
	})
	c.string(&w.Title)
	list(c, &w.Scores, func(s *Score) {
		c.string(&s.Name)
		c.floats(&s.Value)
	})
	list(c, &w.Actions, func(a *Action) {
		c.string(&a.Name)
		c.string(&a.Symbol)
		c.floats(&a.Value)
		c.bool(&a.Chosen)
	})
	list(c, &w.Path, func(p *Path) { c.grids(&p.Pairs) })
}
