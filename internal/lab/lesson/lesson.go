// Package lesson holds the lessons. Each is only data, in lessons.json.
package lesson

import (
	_ "embed" // for the lessons
	"encoding/json"
	"slices"
	"sync"
)

// Lesson is an experiment with a few sentences about it.
type Lesson struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Link  string `json:"link"`
	Text  string `json:"text"`
	// Look says what to look for. A test runs the link and checks that claim.
	Look string `json:"look"`
	Try  []Try  `json:"try"`
}

// Try is a change worth trying: pairs of a link, and words for their button.
type Try struct {
	Label  string `json:"label"`
	Change string `json:"change"`
}

//go:embed lessons.json
var text []byte

// All lists the lessons in the order in which to take them.
var All = sync.OnceValue(func() (lessons []Lesson) {
	if err := json.Unmarshal(text, &lessons); err != nil {
		panic("lessons.json: " + err.Error()) // built in, so any test finds this
	}
	return lessons
})

// Named finds a lesson by its ID.
func Named(id string) (Lesson, bool) {
	if i := slices.IndexFunc(All(), func(l Lesson) bool { return l.ID == id }); i >= 0 {
		return All()[i], true
	}
	return Lesson{}, false
}
