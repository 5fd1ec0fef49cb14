// Package saved joins a model to the link that trained it: it reads and writes the
// model's file, and lays another link over its own, to train on.
package saved

import (
	"errors"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/upgrade"
)

// Decode reads a model file of any version.
func Decode(text []byte) (*model.Model, error) {
	m, err := upgrade.Model(text)
	if err != nil {
		return nil, err
	}
	pairs := link.Parse(m.Link)
	if lanes := experiment.LanesNamed(pairs); len(lanes) != 1 || pairs.Get(lanes[0]) != m.Kind.Name {
		return nil, model.Damaged(errors.New("its link does not name its learner as the one lane"))
	}
	return m, nil
}

// Encode writes a model file. One for predicting only knows its table by a fingerprint, and does not carry it.
func Encode(m *model.Model, predictOnly bool) ([]byte, error) {
	if !predictOnly && !m.Frozen {
		return m.Encode()
	}
	frozen := *m
	frozen.Frozen, frozen.Link = true, setup.WithoutData(link.Parse(m.Link)).String()
	return frozen.Encode()
}

// Caution tells what a file for predicting only still holds of the data, if anything.
func Caution(m *model.Model) string {
	pairs := link.Parse(m.Link)
	invented := pairs.Has("fn") || pairs.Has("formula")
	switch k := m.Kind; {
	case k.StoresRows:
		return k.Label + " predicts from its training rows, so its file holds them even for predicting only."
	case k.CentresOnRows && !invented:
		return k.Label + " centres " + k.Noun + " on training rows, so its file holds those rows' inputs even for predicting only. A forest's holds none."
	}
	return ""
}
