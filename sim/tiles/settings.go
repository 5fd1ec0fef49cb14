package tiles

import (
	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/setting"
)

// Settings configure a Learner. Start from Defaults.
type Settings struct {
	// Tilings is the number of grids. Default 8, from 1 to 256.
	Tilings int `json:"tilings"`
	// Side is the number of tiles across each input's range. Default 16, from 1 to 1000.
	Side int `json:"side"`
	// StepSize (α) is the share of its error that a sample corrects. Default 0.2, from 0.001 to 1.
	StepSize float64 `json:"stepSize"`
	// TileLimit is the most tiles there may be. Default 50,000, from 1 to 10,000,000.
	TileLimit int `json:"tileLimit"`
}

// Defaults returns the settings that suit two inputs and a long stream.
func Defaults() Settings { return Settings{Tilings: 8, Side: 16, StepSize: 0.2, TileLimit: 50_000} }

const maxInputs, mostCuts = 256, 4

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	// A tile should get some samples: about ten of a table's rows, or a 300th of a stream.
	cells := 300.0
	if f.Rows > 0 {
		cells = float64(f.Rows) / 10
	}
	side := portable.Pow(cells, 1/float64(min(max(f.Inputs, 1), mostCuts)))
	return setting.Rows{
		{
			Key: "tilings", Field: setting.Int(&s.Tilings, 1, 256), Slider: setting.Log(1, 64), Group: setting.OnCard,
			Derive: setting.Prefer(f.Adapted() && f.Inputs > 2, &s.Tilings, min(4*f.Inputs, 32)), Derived: "above two inputs, four for each, up to 32",
			Label: "Tilings", Help: "How many grids lie over the inputs, each a little offset. More of them make finer steps.",
		},
		{
			Key: "side", Field: setting.Int(&s.Side, 1, 1000), Slider: setting.Log(1, 100), Group: setting.OnCard,
			Derive: setting.Prefer(f.Adapted(), &s.Side, int(side+0.5)), Derived: "fewer for a small table and for more than two inputs",
			Label: "Tiles across", Help: "How many tiles span each input's range. Wide tiles learn fast, and narrow ones learn detail.",
		},
		{
			Key: "step", Field: setting.Real(&s.StepSize, 0.001, 1), Slider: setting.Log(0.001, 1), Group: setting.OnCard,
			Derive: setting.Prefer(f.ScaledData(), &s.StepSize, 0.02), Derived: "0.02 for a table",
			Label: "Step size", Symbol: "α", Help: "The share of its error that a sample corrects. Large steps forget fast, and small ones average out noise.",
		},
		{
			Key: "pop", Field: setting.Int(&s.TileLimit, 1, setting.MaxPopulation).Library(1, 1e7), Slider: setting.Log(10, setting.MaxPopulation), Group: "Tiles",
			Derive: setting.Prefer(f.Adapted() && f.Inputs > 8, &s.TileLimit, 400_000/max(f.Inputs, 1)), Derived: "fewer above eight inputs",
			Label: setting.LabelPop, Help: "No new tile is made once there are this many.",
		},
	}
}
