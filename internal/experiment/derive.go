package experiment

import (
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/setting"
)

// The paper's defaults suit two inputs, outputs of about ±1, and endless fresh
// samples. For scaled data, and for functions of more inputs, the rules in this
// file adapt them. docs/own-data.md gives the rules with their results.

// facts measures a problem.
func facts(p *problem.Problem, v setting.Values) setting.Values {
	n := len(p.Inputs)
	facts := setting.Values{
		factInputs: strconv.Itoa(n), factLow: setting.Format(p.Inputs[0].Low), factHigh: setting.Format(p.Inputs[0].High),
	}
	if named(v).Twist > 0 {
		facts[factTwisted] = "1"
	}
	// The paper's LWPR fields each reach a 200th of the samples, with two inputs.
	// More inputs need more, and so does a small table: some rows for each weight.
	const sharePerInput, rowsPerWeight = 1.0 / 400, 6
	share := sharePerInput * float64(max(n, 2))
	if p.Data != nil {
		rows := p.Data.Rows - p.Data.HeldOut
		share = min(max(share, rowsPerWeight*float64(n+1)/float64(rows)), 1.0/3)
		facts[factRows] = strconv.Itoa(rows)
		facts["inputs"], facts["output"] = link.JoinNames(p.Data.Inputs), p.Data.Output
	}
	if v["scale"] == "auto" && (p.Data != nil || n > 2) {
		facts[factReach], facts[factHeight] = setting.Format(max(p.Reach(share), 0.01)), setting.Format(height(p))
	}
	return facts
}

// height is half the range of the outputs that a learner sees.
func height(p *problem.Problem) float64 {
	if p.Data != nil {
		return 1
	}
	outputs := p.Typical(1000).Y
	if len(outputs) == 0 || slices.Max(outputs) == slices.Min(outputs) {
		return max(1, p.Noise)
	}
	return (slices.Max(outputs)-slices.Min(outputs))/2 + p.Noise
}

// measured is what the rules know of a problem.
type measured struct {
	// rows is +Inf for a function.
	inputs, rows, reach, height float64
}

// adapted makes a Derive of a rule, which applies only where the paper's
// defaults would not do.
func adapted(rule func(measured) float64) func(setting.Values) string {
	return func(v setting.Values) string {
		if v[factReach] == "" {
			return ""
		}
		return setting.Round(rule(measured{v.Real(factInputs), v.Real(factRows), v.Real(factReach), v.Real(factHeight)}), 2)
	}
}

// forTables makes a Derive of a value that suits any scaled table.
func forTables(value string) func(setting.Values) string {
	return func(v setting.Values) string { return choose(withData.Holds(v) && v[factReach] != "", value, "") }
}

const (
	// tablePrior keeps a rule that has met only a few rows from tilting wildly.
	tablePrior = "30"
	// tableAddThreshold asks less of a projection: in noise, none halves the error.
	tableAddThreshold = "0.9"
)

// samples falls as each sample gets dearer, and stops at 100 passes over a
// table, after which a learner mostly learns its noise.
func (m measured) samples() float64 { return max(10000, min(400000/max(m.inputs, 4), 100*m.rows)) }

// xcsfPop falls likewise, and with a small table, which many rules would learn by heart.
func (m measured) xcsfPop() float64 { return max(500, min(5000/max(m.inputs, 2), m.rows)) }

func (m measured) leastRadius() float64 { return m.reach }

func (m measured) coverRadius() float64 { return max(1, 3*m.reach) }

func (m measured) targetError() float64 { return 0.01 * m.height }

// lwprPop bounds the work for a sample: among many inputs most fields are
// active everywhere, and new ones never stop coming.
func (m measured) lwprPop() float64 { return max(200, 4000/m.inputs) }

// metric makes a new field where the nearest is one reach away, as the paper's
// 500 does at 0.04.
func (m measured) metric() float64 { return 0.8 / (m.reach * m.reach) }

// shapeRate keeps the paper's step, as a share of a field's size. The gradient
// is shared among the inputs, and grows with the square of the outputs.
func (m measured) shapeRate() float64 { return m.metric() * max(m.inputs, 2) / (m.height * m.height) }

// manyInputs is where fields stop rotating: there are too many angles to learn.
func manyInputs(v setting.Values) bool { return v.Int(factInputs) > 3 }

func deriveLWPRPop(v setting.Values) string {
	return choose(v.Int(factInputs) > 2, adapted(measured.lwprPop)(v), "")
}

func deriveDiagOnly(v setting.Values) string {
	isMatrix := strings.Count(v["init_d"], ",") >= v.Int(factInputs)
	return choose(v[factReach] != "" && manyInputs(v) && !isMatrix, "1", "")
}
