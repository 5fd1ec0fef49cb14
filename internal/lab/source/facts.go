package source

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
)

// measure finds the facts from which learners derive their defaults.
func (s *Source) measure(p *problem.Problem) setting.Facts {
	n := len(p.Inputs)
	f := setting.Facts{Inputs: n, Outputs: len(p.Outputs), OutputsNamed: s.Outputs != "", Arm: s.Named().Arm, Low: p.Inputs[0].Low, High: p.Inputs[0].High}
	// The paper's LWPR fields each reach a 200th of the samples, with two inputs.
	// More inputs need more, and so does a small table: some rows for each weight.
	const sharePerInput, rowsPerWeight = 1.0 / 400, 6
	share := sharePerInput * float64(max(n, 2))
	if p.Data != nil {
		f.Rows = p.Data.Rows - p.Data.HeldOut
		share = min(max(share, rowsPerWeight*float64(n+1)/float64(f.Rows)), 1.0/3)
	}
	if s.Scaled() && (p.Data != nil || n > 2) {
		f.Reach, f.Height = max(p.Reach(share), 0.01), height(p)
	}
	return f
}

// height is half the range of the outputs that a learner sees.
func height(p *problem.Problem) float64 {
	if p.Data != nil {
		return 1
	}
	return p.Height(0)
}
