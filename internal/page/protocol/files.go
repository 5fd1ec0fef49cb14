package protocol

// FileRequest carries the data file that links will ask for.
type FileRequest struct {
	Name string `json:"name"`
	Attachment
}

// FileReply says that it was read.
type FileReply struct{}

// PreviewRequest tries a choice of columns: of the file that it carries if it has
// a name, of the link's own file if it has a link, and otherwise of the last file again.
type PreviewRequest struct {
	Name   string   `json:"name,omitempty"`
	Link   string   `json:"link,omitempty"`
	Inputs []string `json:"inputs,omitempty"`
	Output string   `json:"output,omitempty"`
	Attachment
}

// PreviewReply is a data file as the page shows it before it is used.
type PreviewReply struct {
	Name    string     `json:"name"`
	Columns []Column   `json:"columns"`
	Cells   [][]string `json:"cells"`
	Inputs  []string   `json:"inputs"`
	Output  string     `json:"output"`
	Rows    int        `json:"rows"`
	Skipped int        `json:"skipped"`
	Notes   []string   `json:"notes"`
	// Refusal says why this choice of columns cannot be used.
	Refusal string `json:"refusal"`
}

// Column is one column of a previewed file.
type Column struct {
	Name   string `json:"name"`
	Usable bool   `json:"usable"`
}

// AttachRequest puts the previewed file into a link, and keeps the file at hand.
type AttachRequest struct {
	Link   string   `json:"link"`
	Inputs []string `json:"inputs"`
	Output string   `json:"output"`
}

// AttachReply has the link that learns from the file.
type AttachReply struct {
	Link string `json:"link"`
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
}
