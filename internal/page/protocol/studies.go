package protocol

import (
	"fieldlab/internal/lab/run"
	"fieldlab/sim/result"
)

// ReportRequest asks for an experiment's results, as the command line gives them.
type ReportRequest struct {
	Link     string              `json:"link"`
	Outcomes []run.Outcome       `json:"outcomes"`
	Sweep    []result.SweepPoint `json:"sweep"`
	Unswept  []result.Result     `json:"unswept"`
}

// ReportReply is what fieldlab.result() gives.
type ReportReply struct{ result.Report }

// BandsRequest asks for one lane's curves and results over the seeds that have ended.
type BandsRequest struct {
	Link     string        `json:"link"`
	Lane     string        `json:"lane"`
	Outcomes []run.Outcome `json:"outcomes"`
}

// BandsReply carries the curves' snapshot.
type BandsReply struct {
	result.Summary
	Attachment
}

// CompareRequest asks which lanes are better, by the results of all seeds.
type CompareRequest struct {
	Link    string          `json:"link"`
	Results []result.Result `json:"results"`
}

// CompareReply has a sentence for each pair of lanes.
type CompareReply struct {
	Sentences []string `json:"sentences"`
}

// DetailsRequest asks for the tables of each output's errors, and of an arm's reach.
type DetailsRequest struct {
	Link    string          `json:"link"`
	Results []result.Result `json:"results"`
}

// DetailsReply has each table's rows, headings first. A row begins with its lane's letter.
type DetailsReply struct {
	Tables [][][]string `json:"tables"`
}

// BeginStudyRequest starts the study that a link asks for.
type BeginStudyRequest struct {
	Link string `json:"link"`
}

// BeginStudyReply is its first round.
type BeginStudyReply struct{ Round }

// ContinueStudyRequest hands in the last round's outcomes, in the order of its jobs.
type ContinueStudyRequest struct {
	Outcomes []run.Outcome `json:"outcomes"`
}

// ContinueStudyReply is the next round.
type ContinueStudyReply struct{ Round }

// Round is a study's next jobs or, when there are none, what it found.
type Round struct {
	Jobs []Job `json:"jobs"`
	// Stage says what the jobs are for.
	Stage string `json:"stage"`
	// Changes and Finding come from a search.
	Changes map[string]string `json:"changes"`
	Finding string            `json:"finding"`
	// The rest come from a sweep, with Snapshots by lane.
	Verdicts  []string            `json:"verdicts"`
	Sweep     []result.SweepPoint `json:"sweep"`
	Unswept   []result.Result     `json:"unswept"`
	Snapshots map[string][]byte   `json:"snapshots"`
}

// Job is a batch.Job as the page hands it to the pool.
type Job struct {
	Link string `json:"link"`
	Lane string `json:"lane"`
	Seed uint64 `json:"seed"`
	Goal int    `json:"goal"`
}
