package protocol

// PredictorRequest carries the model file that the next two calls are to answer from.
type PredictorRequest struct{ Attachment }

// PredictorReply says what the model is, and what it takes.
type PredictorReply struct {
	About   string        `json:"about"`
	Columns []AskedColumn `json:"columns"`
	// Inputs names the slopes. A category may have several.
	Inputs []string `json:"inputs"`
	// Classes is empty unless the output is a class.
	Classes []string `json:"classes"`
}

// AskedColumn is an input as the user has it: a category with Levels, or a number to start from.
type AskedColumn struct {
	Name    string   `json:"name"`
	Example string   `json:"example"`
	Levels  []string `json:"levels"`
}

// PredictPointRequest has what was typed for each input.
type PredictPointRequest struct {
	Cells []string `json:"cells"`
}

// PredictPointReply answers for each output.
type PredictPointReply struct {
	Outputs []Predicted `json:"outputs"`
}

// Predicted is one output at a point. Its Confidence is nil on uncovered ground.
type Predicted struct {
	Name       string    `json:"name"`
	Prediction float64   `json:"prediction"`
	Confidence *float64  `json:"confidence"`
	Slopes     []float64 `json:"slopes"`
	// A class has Probabilities and no Slopes, and its Prediction is its index.
	Probabilities []float64 `json:"probabilities"`
}

// PredictRowsRequest carries a data file.
type PredictRowsRequest struct {
	Name     string `json:"name"`
	Gradient bool   `json:"gradient"`
	Attachment
}

// PredictRowsReply carries what `fieldlab predict` prints, with the notes that it gives.
type PredictRowsReply struct {
	Notes []string `json:"notes"`
	Attachment
}
