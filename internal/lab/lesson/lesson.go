// Package lesson holds the lessons. Each is only data, in lessons.json, or
// in challenges.json if its link has a goal.
package lesson

import (
	_ "embed" // for the lessons
	"encoding/json"
	"slices"
	"sync"
)

// Lesson is an experiment with a few sentences about it.
type Lesson struct {
	ID string `json:"id"`
	// Chapter heads its part of the menu.
	Chapter string `json:"chapter"`
	Title   string `json:"title"`
	Link    string `json:"link"`
	Text    string `json:"text"`
	// Look says what to look for. A test runs the link and checks that claim. A challenge has its goal instead.
	Look string `json:"look"`
	Try  []Try  `json:"try"`
}

// Try is a change worth trying: pairs of a link, and words for their button.
type Try struct {
	Label  string `json:"label"`
	Change string `json:"change"`
}

var (
	//go:embed lessons.json
	lessonsFile []byte
	//go:embed challenges.json
	challengesFile []byte
)

// All lists the lessons in the order in which to take them: chapter by chapter,
// as the files first name those.
var All = sync.OnceValue(func() (lessons []Lesson) {
	var listed []Lesson
	for _, file := range [][]byte{lessonsFile, challengesFile} {
		var part []Lesson
		if err := json.Unmarshal(file, &part); err != nil {
			panic("reading the lessons: " + err.Error()) // built in, so any test finds this
		}
		listed = append(listed, part...)
	}
	first := func(l Lesson) int {
		return slices.IndexFunc(listed, func(other Lesson) bool { return other.Chapter == l.Chapter })
	}
	return slices.SortedStableFunc(slices.Values(listed), func(a, b Lesson) int { return first(a) - first(b) })
})

// Named finds a lesson by its ID.
func Named(id string) (Lesson, bool) {
	if i := slices.IndexFunc(All(), func(l Lesson) bool { return l.ID == id }); i >= 0 {
		return All()[i], true
	}
	return Lesson{}, false
}
