package protocol

import (
	"fieldlab/internal/lab/challenge"
	"fieldlab/internal/lab/teaching"
	"fieldlab/sim/result"
)

// JudgeRequest asks how an attempt at a challenge stands. Until the runs have
// ended it has no results, and learns only whether the attempt counts.
type JudgeRequest struct {
	Link    string          `json:"link"`
	Results []result.Result `json:"results"`
}

// JudgeReply has the link to hand in, too.
type JudgeReply struct {
	challenge.Verdict
	HandIn string `json:"handIn"`
}

// ChainRequest has the links of several lessons, one to a line.
type ChainRequest struct {
	Links string `json:"links"`
}

// ChainReply has the link that opens the first, and leads on to the others.
type ChainReply struct {
	Link    string             `json:"link"`
	Lessons []teaching.Chained `json:"lessons"`
}

// BeginLessonRequest asks how to go from the page's link to the start of a lesson, or with none of its own.
type BeginLessonRequest struct {
	Link   string `json:"link"`
	Lesson string `json:"lesson"`
}

// BeginLessonReply has the link to open.
type BeginLessonReply struct {
	Link string `json:"link"`
}
