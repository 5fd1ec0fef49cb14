package form

import (
	"cmp"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/teaching"
)

// Teaching is what the strip above the cards tells.
type Teaching struct {
	lesson.Lesson
	// Own marks words that the link's author wrote, and not Fieldlab.
	Own bool `json:"own"`
	// Goal is in words, or empty.
	Goal string `json:"goal"`
	// Controls are those that an embed needs, for the goal to be met in it.
	Controls []string `json:"controls"`
}

// lessonOf is nil for a link that has no lesson and no goal.
func lessonOf(e *experiment.Experiment) *Teaching {
	given := e.Teaching
	builtIn, found := lesson.Named(e.View.Lesson)
	t := &Teaching{Lesson: builtIn, Goal: given.Goal.Words(), Controls: e.SolvingControls()}
	if err := given.Goal.Attainable(e.Problem); err != nil {
		t.Goal += "; but " + err.Error()
	}
	switch {
	// An author's words never share the strip with Fieldlab's, so that neither is taken for the other.
	case teaching.Own(e.Link):
		t.Own, t.Lesson = true, lesson.Lesson{Title: cmp.Or(teaching.Heading(e.Link.Without("lesson")), "Untitled"), Text: given.Text}
	case !found:
		return nil
	}
	return t
}
