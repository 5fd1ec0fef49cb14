package protocol

import (
	"fieldlab/internal/lab/run"
	"fieldlab/internal/report/observe"
)

// StartRequest begins a run, or goes on from the model file that it carries.
type StartRequest struct {
	Link string `json:"link"`
	Lane string `json:"lane"`
	Seed uint64 `json:"seed"`
	// Seekable keeps a history, so that the run can go back.
	Seekable bool `json:"seekable"`
	// Megabytes, unless 0, is the most that the device can spare for the lane's fields. The run stops there.
	Megabytes float64 `json:"megabytes"`
	Attachment
}

// StartReply says that it has begun.
type StartReply struct{}

// AdvanceRequest works towards a sample, forwards or back, for a slice of time.
type AdvanceRequest struct {
	Goal         int     `json:"goal"`
	Milliseconds float64 `json:"milliseconds"`
	// ViewKeys say whose figures the reply gives, if there are several outputs. It may be empty.
	ViewKeys string `json:"viewKeys"`
}

// AdvanceReply tells how far it got.
type AdvanceReply struct {
	Status
	// Learned counts the samples of this slice, and not those that a seek jumped over.
	Learned int `json:"learned"`
}

// Status is where a lane's run stands.
type Status struct {
	Sample int `json:"sample"`
	// Reached tells whether there is no more to do to get to the goal.
	Reached bool     `json:"reached"`
	Fields  int      `json:"fields"`
	MAE     *float64 `json:"mae"`
	Failure string   `json:"failure"`
	// Return is that of a world's latest trial, and SolvedAt the sample since which it has been solved.
	Return   *float64 `json:"return"`
	SolvedAt *int     `json:"solvedAt"`
}

// SnapshotRequest asks for the run's picture, with a form's ViewKeys.
type SnapshotRequest struct {
	Fine bool `json:"fine"`
	// Moving tells that a world is in motion, and that the slice is to follow it.
	Moving   bool   `json:"moving"`
	ViewKeys string `json:"viewKeys"`
}

// SnapshotReply carries it.
type SnapshotReply struct{ Attachment }

// MoveRequest moves the run's arm or world on, for show.
type MoveRequest struct {
	observe.Motion
	ViewKeys string `json:"viewKeys"`
}

// MoveReply carries a snapshot of that alone.
type MoveReply struct {
	observe.Moved
	Attachment
}

// OutcomeRequest asks for the run's results and curves so far.
type OutcomeRequest struct{}

// OutcomeReply has them.
type OutcomeReply struct{ run.Outcome }

// InspectRequest looks at a place in the map of some ViewKeys, and at one field unless that is 0.
type InspectRequest struct {
	U        float64 `json:"u"`
	V        float64 `json:"v"`
	Field    int     `json:"field"`
	ViewKeys string  `json:"viewKeys"`
}

// InspectReply carries a snapshot of the fields concerned.
type InspectReply struct {
	observe.Inspection
	Attachment
}

// NarrateRequest asks what the next sample will do.
type NarrateRequest struct {
	ViewKeys string `json:"viewKeys"`
}

// NarrateReply has a line on the sample, and its stages.
type NarrateReply struct {
	Sample string          `json:"sample"`
	Scenes []observe.Scene `json:"scenes"`
}

// SaveRequest asks for the run as a model file.
type SaveRequest struct {
	PredictOnly bool `json:"predictOnly,omitempty"`
}

// SaveReply carries the file.
type SaveReply struct {
	// Caution tells what a file for predicting only still holds of the data.
	Caution string `json:"caution"`
	Attachment
}

// PopulationRequest asks for the learner's fields as CSV.
type PopulationRequest struct{}

// PopulationReply carries the file.
type PopulationReply struct{ Attachment }
