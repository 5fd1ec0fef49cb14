package protocol

import (
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/page/form"
)

// OpenRequest reads a link, with any changes, which are spelt as a link is.
type OpenRequest struct {
	Link    string `json:"link"`
	Changes string `json:"changes"`
	// Known is the identity of the problem whose picture the page has.
	Known string `json:"known"`
}

// OpenReply carries the target's snapshot, unless that is known.
type OpenReply struct {
	form.Form
	Attachment
}

// LessonsRequest asks for every lesson.
type LessonsRequest struct{}

// LessonsReply has them in order.
type LessonsReply struct {
	Lessons []lesson.Lesson `json:"lessons"`
}
