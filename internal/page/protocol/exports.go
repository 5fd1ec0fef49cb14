package protocol

import (
	"fieldlab/internal/lab/run"
	"fieldlab/internal/report/share"
)

// ShareRequest shares a link from the page at Base. Changes are the embed's own pairs.
type ShareRequest struct {
	Base    string `json:"base"`
	Link    string `json:"link"`
	Changes string `json:"changes"`
}

// ShareReply has the addresses, the QR code and the snippets.
type ShareReply struct{ share.Handouts }

// CSVRequest asks for the outcomes' "curves" or "results".
type CSVRequest struct {
	Name     string        `json:"name"`
	Outcomes []run.Outcome `json:"outcomes"`
}

// CSVReply carries the file.
type CSVReply struct{ Attachment }

// BeginGIFRequest carries the pixels from which an animation's colours are chosen.
type BeginGIFRequest struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Milliseconds is the time that a frame is shown for.
	Milliseconds int `json:"milliseconds"`
	Attachment
}

// BeginGIFReply says that frames may follow.
type BeginGIFReply struct{}

// AddFrameRequest carries one frame's pixels.
type AddFrameRequest struct{ Attachment }

// AddFrameReply says that it was added.
type AddFrameReply struct{}

// EndGIFRequest ends the animation.
type EndGIFRequest struct{}

// EndGIFReply carries the file.
type EndGIFReply struct{ Attachment }

// HandOnRequest asks for a link with the files that it needs, cut down to the columns in use.
type HandOnRequest struct {
	Link string `json:"link"`
}

// HandOnReply carries the data file, and after its DataBytes the test file. Either may be empty.
type HandOnReply struct {
	Link string `json:"link"`
	// Name and TestName are those of the files.
	Name      string `json:"name"`
	TestName  string `json:"testName"`
	DataBytes int    `json:"dataBytes"`
	Attachment
}
