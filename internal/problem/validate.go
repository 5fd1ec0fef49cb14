package problem

import (
	"math/rand/v2"

	"fieldlab/internal/problem/datafile"
)

// Validating is the problem as a search for settings may see it, without the test
// points of a seed. A function is tested on other points. A table is cut down to
// its training rows, of which a share are held out in turn; not even its ranges
// come from the rest.
func (p *Problem) Validating(seed uint64, share float64) (*Problem, error) {
	q := new(*p)
	if d := p.Data; d != nil {
		train, _ := p.Split(seed)
		rows := &datafile.Selection{Columns: d.Columns, Inputs: d.Inputs, Categories: d.Categories, Outputs: d.Outputs, Class: d.Class, Rows: len(train)}
		rows.X, rows.Y = make([]float64, 0, len(train)*len(d.Inputs)), make([]float64, 0, len(train)*len(d.Outputs))
		for _, row := range train {
			x, y := d.Row(row)
			rows.X, rows.Y = append(rows.X, x...), append(rows.Y, y...)
		}
		var err error
		if q, err = FromData(rows, share, d.Shuffle); err != nil {
			return nil, err
		}
		q.Data.Hold(d.Holding)
		if p.bulk != nil {
			q.SetOutliersAside()
		}
	}
	q.validating = true
	return q, nil
}

// validationPoints stand in for a function's test points. Each seed has its own.
func (p *Problem) validationPoints(seed uint64) Points { return p.otherPoints(seed, 2000, 0) }

// Fresh gives up to count samples of a function, with their noise, that no run learns from or is tested on.
func (p *Problem) Fresh(seed uint64, count int) Points { return p.otherPoints(seed, count, p.Noise) }

func (p *Problem) otherPoints(seed uint64, count int, noise float64) Points {
	points, random := NoPoints(len(p.Outputs)), rand.New(rand.NewPCG(seed, validationStream))
	unit, y := make([]float64, len(p.Inputs)), make([]float64, len(p.Outputs))
	for range count {
		for k := range unit {
			unit[k] = random.Float64()
		}
		x := make([]float64, len(unit))
		if p.place(x, unit); p.fill(y, x, p.turned) {
			p.addNoise(y, x, p.turned, noise, random)
			points.Add(x, y)
		}
	}
	return points
}
