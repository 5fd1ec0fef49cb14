package setup

import (
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/world"
)

// facts are those from which learners derive their defaults.
func (s *Setup) facts(p *problem.Problem) setting.Facts {
	f := setting.Facts{Inputs: len(p.Inputs), Outputs: len(p.Outputs), Classes: len(p.Classes), Steered: s.Named().Arm, Low: p.Inputs[0].Low, High: p.Inputs[0].High}
	switch d := p.Data; {
	case p.World != nil:
		w := p.World
		f.World = setting.World{
			Actions: len(w.Actions), Uniform: !w.Shaped, Shaped: w.Shaped, Continuing: w.Continuing,
			Angles: slices.ContainsFunc(w.State, func(v world.Variable) bool { return v.Wraps }),
		}
	case d != nil && d.Holding == problem.Online && s.Scaled():
		stream := StreamFacts(f.Inputs, f.Outputs, d.Rows)
		stream.Low, stream.High, stream.Classes = f.Low, f.High, f.Classes
		return stream
	case d != nil:
		if f.Rows, f.Measured = d.Rows-d.HeldOut, s.Scaled(); f.Measured {
			f.Reach, f.Height = reach(p, f.Rows), 1
		}
	case f.Inputs > 2 && p.Classes != nil:
		f.Reach, f.Height = reach(p, 0), 1
	case f.Inputs > 2:
		f.Reach, f.Height = reach(p, 0), p.Height(0)
	}
	return f
}

// StreamFacts are those of samples that cannot be looked at beforehand. Their number is 0 if it is unknown.
func StreamFacts(inputs, outputs, samples int) setting.Facts {
	f := setting.Facts{Inputs: inputs, Outputs: outputs, Measured: true, Endless: true, Low: -1, High: 1}
	if inputs > 2 || samples > 0 {
		f.Reach, f.Height = reach(problem.Cube(inputs), samples), 1
	}
	return f
}

// reach is the radius that a field needs. The paper's LWPR fields each reach a 200th of the samples,
// with two inputs. More inputs need more, and so do few rows: some for each weight.
func reach(p *problem.Problem, rows int) float64 {
	const sharePerInput, rowsPerWeight = 1.0 / 400, 6
	n := len(p.Inputs)
	share := sharePerInput * float64(max(n, 2))
	if rows > 0 {
		share = min(max(share, rowsPerWeight*float64(n+1)/float64(rows)), 1.0/3)
	}
	return max(p.Reach(share), 0.01)
}
