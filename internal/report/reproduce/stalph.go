package reproduce

import (
	"math"

	"fieldlab/internal/lab/run"
)

// stalph lists the claims of Stalph, Rubinsztajn, Sigaud and Butz (2010).
func stalph() (claims []claim) {
	const (
		table2, text, figure5 = "Stalph, Table 2", "Stalph, §4", "Stalph, Figure 5"
		lwprRidge, xcsfSine   = "fn=ridge&runs=10&a=lwpr", "fn=sine&runs=10&a=xcsf"
	)
	for _, row := range []struct {
		name, link      string
		mae, sd, fields float64
	}{
		{"XCSF on ridge", "fn=ridge&runs=10&a=xcsf", 0.0053, 0.0008, 434.5},
		{"LWPR on ridge", lwprRidge, 0.0055, 0.0004, 439.2},
		{"XCSF on sine", xcsfSine, 0.0045, 0.0011, 462.4},
		{"LWPR on sine", "fn=sine&runs=10&a=lwpr", 0.0124, 0.0004, 460.8},
		{"XCSF on sinsine", "fn=sinsine&runs=10&a=xcsf&a.pop=3950", 0.0259, 0.0013, 543.1},
		{"LWPR on sinsine", "fn=sinsine&runs=10&a=lwpr", 0.0352, 0.0009, 534.9},
	} {
		claims = append(claims,
			claim{table2, row.name + ", MAE", row.link, onlineError, target{row.mae, max(0.15*row.mae, 2*row.sd)}, nil},
			claim{table2, row.name + ", fields", row.link, fieldCount, within(row.fields, 0.05), nil})
	}
	return append(claims,
		claim{text, "LWPR on ridge, first volume", "fn=ridge&samples=1&a=lwpr", meanVolume, target{0.006283, 0.0000005}, nil},
		// Half of the change from the first volume, so that fields that never adapt miss.
		claim{text, "LWPR on ridge, final volume", lwprRidge, meanVolume, target{0.00623, 0.000026}, nil},
		claim{text, "XCSF on sine, short radius", xcsfSine, shortRadius, within(0.0196, 0.05), nil},
		claim{
			figure5, "LWPR with meta learning, MAE",
			"fn=sinsine&runs=10&a=lwpr&a.init_d=50&a.init_alpha=50&a.penalty=0.000001&a.meta=1", onlineError, within(0.1725, 0.15),
			&excuse{
				"The paper gives one value for a chaotic run, and its caption leaves w_gen out. With w_gen=0.2 the LWPR library " +
					"itself gives 0.131 ± 0.013 over 30 seeds, none as high as 0.1725. Ours is within 15% of that.",
				within(0.131, 0.15),
			},
		})
}

func onlineError(r *run.Run) float64 { return *r.MAE() }

func fieldCount(r *run.Run) float64 { return float64(r.Model.Learner.Summary().Fields) }

// meanVolume is in the learner's units, as the paper's is.
func meanVolume(r *run.Run) float64 { return r.Model.Learner.Summary().Volume }

// shortRadius is the mean shorter radius of the ellipses. Each counts once, as
// in the paper's number of fields, however many copies its rule has.
func shortRadius(r *run.Run) float64 {
	sum := 0.0
	for f := range r.Model.Learner.Fields() {
		xx, xy, yy := f.Metric[0], f.Metric[1], f.Metric[3]
		largestEigenvalue := (xx+yy)/2 + math.Hypot((xx-yy)/2, xy)
		sum += 1 / math.Sqrt(largestEigenvalue)
	}
	return sum / fieldCount(r)
}
