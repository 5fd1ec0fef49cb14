package learner

import "strconv"

// Stage is one part of learning from a sample, as Narrate tells it.
type Stage struct {
	// Name is a word or two, such as "match" or "select parents".
	Name string
	// Caption says what happened, with the sample's own numbers.
	Caption string
	// Fields are the ones concerned, as they were at that stage.
	Fields []Field
}

// Units turn a learner's number back into the user's: the user
// sees Offset + Scale·y. Unscaled outputs have Units{Scale: 1}.
type Units struct {
	Offset float64 `json:"offset"`
	Scale  float64 `json:"scale"`
}

// Value writes an output in the user's units.
func (u Units) Value(y float64) string {
	return strconv.FormatFloat(u.Offset+float64(u.Scale*y), 'g', 5, 64)
}

// Difference writes a difference of outputs in the user's units.
func (u Units) Difference(d float64) string {
	return strconv.FormatFloat(u.Scale*d, 'g', 3, 64)
}
