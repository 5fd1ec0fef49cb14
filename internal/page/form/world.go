package form

import (
	"fieldlab/internal/problem/world"
	"fieldlab/internal/report/observe"
)

// World is what the page needs to let a visitor play in a world.
type World struct {
	// Hint says what a pointer does in its picture.
	Hint     string             `json:"hint"`
	Steering []observe.Steering `json:"steering"`
	// Solved is the return at which it counts as solved.
	Solved float64 `json:"solved"`
}

func describeWorld(w *world.World) *World {
	if w == nil {
		return nil
	}
	hint, steering := observe.Handling(w)
	return &World{hint, steering, w.Solved}
}
