package contract

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/sim/learner"
)

// "Rules" and "classifiers" mean the same in the papers, which a student cannot know.
func TestALearnerHasOneWordForItsFields(t *testing.T) {
	other := map[string]string{"rules": "classifier", "classifiers": " rules"}
	for _, kind := range kinds.All() {
		if other[kind.Noun] == "" {
			continue
		}
		var texts []string
		for _, s := range experiment.LaneSettings(kind) {
			texts = append(texts, s.Label, s.Help)
		}
		e := new(experiment.Resolver).Resolve(link.Parse("fn=bump&samples=400&a=" + kind.Name))
		narrator := start(t, e).Shown().Learner.(learner.Narrator)
		for i := range 400 {
			x := float64(i*37%100) / 100
			_, stages, err := narrator.Narrate([]float64{x}, x*x, learner.Units{})
			if err != nil {
				t.Fatal(err)
			}
			for _, stage := range stages {
				texts = append(texts, stage.Caption)
			}
		}
		for _, text := range texts {
			if strings.Contains(strings.ToLower(text), other[kind.Noun]) {
				t.Fatalf("%s has %s, and says: %s", kind.Label, kind.Noun, text)
			}
		}
	}
}
