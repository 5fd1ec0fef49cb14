package protocol

import (
	"fieldlab/internal/lab/challenge"
	"fieldlab/sim/result"
)

// JudgeRequest asks how an attempt at a challenge stands. Until the runs have
// ended it has no results, and learns only whether the attempt counts.
type JudgeRequest struct {
	Original string          `json:"original"`
	Link     string          `json:"link"`
	Results  []result.Result `json:"results"`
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
	Link string `json:"link"`
}
