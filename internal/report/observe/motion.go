package observe

import (
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
)

// Motion is what the page asks of an arm or a world in motion.
type Motion struct {
	// Ticks is how many sixtieths of a second to move for. With Afresh they start from the still picture.
	Ticks  int  `json:"ticks"`
	Afresh bool `json:"afresh"`
	// Grab, if there is one, is the place (u, v) at which a pointer holds an arm's goal or a world's body.
	Grab []float64 `json:"grab"`
	// Settle goes back to the still picture instead.
	Settle bool `json:"settle"`
	Wish   Wish `json:"wish"`
}

// Moved tells how a picture in motion stands.
type Moved struct {
	// Aim is an arm's goal, as a link spells it.
	Aim string `json:"aim"`
	// Handle is the place (u, v) of what a pointer can hold.
	Handle []float32 `json:"handle"`
	// Rests tells whether further ticks would not move it, and Holds whether it is then worth leaving as it is.
	Rests bool `json:"rests"`
	Holds bool `json:"holds"`
	// Returns has the agent's return, and in a race the visitor's, once an episode that was asked for is over.
	Returns []float64 `json:"returns"`
}

// Move gives the next picture of a run's arm or world, which it must have. It changes nothing of the run.
func (o *Observer) Move(r *run.Run, m Motion) (*snapshot.Snapshot, Moved) {
	if o.problem.World != nil {
		return o.play(r, m)
	}
	return o.moveArm(r, m)
}

// Follows makes the observer take over another's motion.
func (o *Observer) Follows(other *Observer) *Observer {
	if other != nil && len(other.x) == len(o.x) && other.problem.World == o.problem.World {
		o.shown, o.moving, o.workspace, o.playing = other.shown, other.moving, other.workspace, other.playing
	}
	return o
}
