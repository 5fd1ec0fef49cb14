package protocol

import (
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/page/form"
)

// OpenRequest reads a link, with any changes, which are spelt as a link is.
type OpenRequest struct {
	Link    string `json:"link"`
	Changes string `json:"changes"`
	// Earlier is the link in which a choice last had the value that it changes to.
	Earlier string `json:"earlier"`
	// Saved is the link that a saved file was made with, if the page is one.
	Saved string `json:"saved"`
	// Models has the values of the key resume whose files the page holds.
	Models []string `json:"models"`
	// Known is the identity of the problem whose picture the page has.
	Known string `json:"known"`
}

// OpenReply carries the target's snapshot, unless that is known.
type OpenReply struct {
	form.Form
	// Refusal comes in place of a form if the changes cannot be made.
	Refusal *Refusal `json:"refusal"`
	Attachment
}

// Refusal says which change cannot be made, and why.
type Refusal struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	// Reason reads well after the control's label, and Message alone.
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// LessonsRequest asks for every lesson.
type LessonsRequest struct{}

// LessonsReply has them in order.
type LessonsReply struct {
	Lessons []lesson.Lesson `json:"lessons"`
}
