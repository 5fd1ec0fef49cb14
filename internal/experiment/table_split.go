package experiment

import (
	"strconv"

	"fieldlab/internal/setting"
	"fieldlab/sim/learner"
	"fieldlab/sim/split"
)

var splitKind = &Kind{
	Name: "split", Label: "Split", Noun: "cells", Sees: AboutZero,
	About: "Fieldlab's own learner, in neither paper: it cuts the space wherever statistics promise most.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(split.Load(state)) },
	new: func(l *Lane, _ uint64) (learner.Learner, error) {
		s := split.Defaults()
		s.CellLimit, s.Features, s.DistinctSamples = l.Values.Int("pop"), learner.Features(l.Values["model"]), l.Values.Int(factRows)
		return asLearner(split.New(l.Values.Int(factInputs), s))
	},
	Settings: []*setting.Setting{
		{
			Key: "pop", Kind: setting.Int, Default: strconv.Itoa(split.Defaults().CellLimit), Min: 1, Max: MaxPopulation, Slider: logSlider(1, 2000), Group: groupLane,
			Label: labelPop, Help: "The most cells there may be.",
		},
		{
			Key: "model", Kind: setting.Choice, Default: string(split.Defaults().Features), Options: polynomials, Group: groupLane,
			Label: "Model", Help: "The polynomial that each cell fits by least squares.",
		},
		drawSetting("0.5"),
	},
}
