package protocol

import (
	"fieldlab/internal/page/form"
	"fieldlab/sim/result"
)

// FileRequest carries a file that links will ask for: the data, or the file to test on.
type FileRequest struct {
	Name string `json:"name"`
	Test bool   `json:"test,omitempty"`
	Attachment
}

// FileReply says that it has been taken.
type FileReply struct{}

// Choice is how a previewed file is to be used. What it leaves out is chosen by default.
type Choice struct {
	Inputs  []string `json:"inputs,omitempty"`
	Outputs []string `json:"outputs,omitempty"`
	// Categories has the entries of that key: a column's name, alone or with "=" and a level.
	Categories []string `json:"categories,omitempty"`
	// Settings are how the file is read and tested on, by their keys in a link.
	Settings map[string]string `json:"settings,omitempty"`
}

// PreviewRequest tries a file for the page's link: the one that it carries if it has a
// name, and otherwise the last again. With neither a name nor a choice it is the link's own.
type PreviewRequest struct {
	Link string `json:"link"`
	Name string `json:"name,omitempty"`
	// Test tells that the file is to be tested on.
	Test bool `json:"test,omitempty"`
	// Choice, if nil, is the link's own where that suits the file.
	Choice *Choice `json:"choice,omitempty"`
	Attachment
}

// PreviewReply is a data file as the page shows it before it is used.
type PreviewReply struct {
	Name    string     `json:"name"`
	Columns []Column   `json:"columns"`
	Cells   [][]string `json:"cells"`
	// Choice has its defaults filled in, and Controls are those of its settings.
	Choice   Choice         `json:"choice"`
	Controls []form.Control `json:"controls"`
	Rows     int            `json:"rows"`
	Skipped  int            `json:"skipped"`
	Notes    []string       `json:"notes"`
	// Refusal says why this choice cannot be used. Table is then nil.
	Refusal string      `json:"refusal"`
	Table   *form.Table `json:"table"`
	// Expected tells that the link was waiting for this very file.
	Expected bool `json:"expected"`
	// Drawing has the points, each with the index of its class if it has one, if the file came from the drawing pad.
	Drawing [][]float64 `json:"drawing"`
}

// Column is one column of a previewed file.
type Column struct {
	Name string `json:"name"`
	// Usable tells whether it can be an input, and Words that it would be a category.
	Usable bool `json:"usable"`
	Words  bool `json:"words"`
}

// AttachRequest puts the previewed file into the page's link, and keeps the
// file at hand. If it carries a model, the link trains that on.
type AttachRequest struct {
	Link   string `json:"link"`
	Choice Choice `json:"choice"`
	Attachment
}

// AttachReply has the link that learns from the file.
type AttachReply struct {
	Link string `json:"link"`
	// Remarks tell what else has had to change, such as a learner of one input.
	Remarks []string `json:"remarks"`
	// Fingerprint and TestFingerprint tell the files that are now at hand.
	Fingerprint     string `json:"fingerprint"`
	TestFingerprint string `json:"testFingerprint"`
	// Cautions say what to expect of the model.
	Cautions []string `json:"cautions"`
}

// ModelRequest carries a model file to be checked. Link is the page's present one.
type ModelRequest struct {
	Name string `json:"name"`
	Link string `json:"link"`
	Attachment
}

// ModelReply has the link that opens the model where it stopped.
type ModelReply struct {
	Link string `json:"link"`
	// Frozen tells that it was saved for predicting only.
	Frozen bool `json:"frozen"`
}

// ScoreRequest tests the run as it stands: on a sample of the test rows, or on the Whole of them.
type ScoreRequest struct {
	ViewKeys string `json:"viewKeys"`
	Whole    bool   `json:"whole"`
}

// ScoreReply has the errors of the output that the ViewKeys show. They are nil where there is nothing to measure.
type ScoreReply struct {
	MAE  *float64 `json:"mae"`
	R2   *float64 `json:"r2"`
	Rows int      `json:"rows"`
	// Coverage is measured only on the Whole.
	Coverage *float64 `json:"coverage"`
	// These are for classes, and LogLoss too is measured only on the Whole.
	Accuracy *float64        `json:"accuracy"`
	LogLoss  *float64        `json:"logLoss"`
	Classes  *result.Classes `json:"classes"`
}
