package protocol

import "fieldlab/internal/report/listing"

// ListingRequest asks for the run's most used rules. With Whole, their shares are measured on more samples.
type ListingRequest struct {
	Most  int  `json:"most"`
	Whole bool `json:"whole"`
}

// ListingReply has them in words, and counts them all.
type ListingReply struct {
	Rules []ListedRule `json:"rules"`
	Total int          `json:"total"`
	Note  string       `json:"note"`
}

// ListedRule is a rule, with the field that it describes.
type ListedRule struct {
	listing.Text
	Predictor int `json:"predictor"`
	Field     int `json:"field"`
}

// LightRequest asks for the picture of one rule, on the map of some ViewKeys.
type LightRequest struct {
	Predictor int    `json:"predictor"`
	Field     int    `json:"field"`
	ViewKeys  string `json:"viewKeys"`
}

// LightReply carries its snapshot.
type LightReply struct{ Attachment }

// RulesFileRequest asks for all the rules as a file, whose Name ends in .md, .tex or .csv.
type RulesFileRequest struct {
	Name string `json:"name"`
}

// RulesFileReply carries the file.
type RulesFileReply struct{ Attachment }
