package reproduce

import (
	"math"

	"fieldlab/internal/lab/run"
	"fieldlab/sim/learner"
)

// stalph lists the claims of Stalph, Rubinsztajn, Sigaud and Butz (2010).
func stalph() (claims []claim) {
	const (
		table2, text, figure5 = "Stalph, Table 2", "Stalph, §4", "Stalph, Figure 5"
		lwprRidge, xcsfSine   = "fn=ridge&runs=10&a=lwpr", "fn=sine&runs=10&a=xcsf"
	)
	// An error must also be within 15%, and a count or a radius within 5%.
	const runs, errorShare, sizeShare = 10, 0.15, 0.05
	for _, row := range []struct {
		name, link                   string
		mae, maeSD, fields, fieldsSD float64
	}{
		{"XCSF on ridge", "fn=ridge&runs=10&a=xcsf", 0.0053, 0.0008, 434.5, 17.45},
		{"LWPR on ridge", lwprRidge, 0.0055, 0.0004, 439.2, 8.35},
		{"XCSF on sine", xcsfSine, 0.0045, 0.0011, 462.4, 13.32},
		{"LWPR on sine", "fn=sine&runs=10&a=lwpr", 0.0124, 0.0004, 460.8, 4.54},
		{"XCSF on sinsine", "fn=sinsine&runs=10&a=xcsf&a.pop=3950", 0.0259, 0.0013, 543.1, 10.14},
		{"LWPR on sinsine", "fn=sinsine&runs=10&a=lwpr", 0.0352, 0.0009, 534.9, 6.40},
	} {
		mae := newClaim(table2, row.name+", MAE", row.link, onlineError, measured(mean{row.mae, row.maeSD, runs}, 0).within(errorShare))
		if row.link == xcsfSine {
			mae = mae.or("Ours is about a fifth under the paper's error, and so is that of the paper's own program: "+
				"a later copy of JavaXCSF gives 0.0036 ± 0.0010 over 10 seeds. Ours is held to that.",
				measured(mean{0.0036, 0.0010, runs}, 0).within(errorShare))
		}
		claims = append(claims, mae,
			newClaim(table2, row.name+", fields", row.link, fieldCount, measured(mean{row.fields, row.fieldsSD, runs}, 0).within(sizeShare)))
	}
	radius := newClaim(text, "XCSF on sine, short radius", xcsfSine, shortRadius(func(*learner.Field) int { return 1 }),
		measured(mean{value: 0.0196, runs: runs}, 0.00005).within(sizeShare))
	radius.also = &variant{"the same, weighted by copies", shortRadius(func(f *learner.Field) int { return f.Copies })}
	const (
		halfTheChange = 0.000026 // from the first volume, so that fields that never adapt miss
		meta          = "fn=sinsine&runs=10&a=lwpr&a.init_d=50&a.init_alpha=50&a.penalty=0.000001&a.meta=1"
	)
	return append(claims,
		newClaim(text, "LWPR on ridge, first volume", "fn=ridge&samples=1&a=lwpr", meanVolume, near(Printed, 0.006283, 0.0000005)),
		newClaim(text, "LWPR on ridge, final volume", lwprRidge, meanVolume, measured(mean{value: 0.00623, runs: runs}, 0.000005).atMost(halfTheChange)),
		radius,
		newClaim(figure5, "LWPR with meta learning, MAE", meta, onlineError, measured(mean{value: 0.1725, runs: 1}, 0).within(errorShare)).or(
			"The paper gives one value for a chaotic run, and its caption leaves w_gen out. With w_gen=0.2 the LWPR library "+
				"itself gives 0.131 ± 0.013 over 30 seeds, none as high as 0.1725. Ours is held to that.",
			measured(mean{0.131, 0.013, 30}, 0).within(errorShare)))
}

func onlineError(r *run.Run) float64 { return *r.Model.OnlineError(0) }

func fieldCount(r *run.Run) float64 { return float64(r.Shown().Learner.Summary().Fields) }

// meanVolume is in the learner's units, as the paper's is.
func meanVolume(r *run.Run) float64 { return r.Shown().Learner.Summary().Volume }

// shortRadius measures the mean shorter radius of the ellipses, each counted as often as weight says.
func shortRadius(weight func(*learner.Field) int) func(*run.Run) float64 {
	return func(r *run.Run) float64 {
		sum, count := 0.0, 0
		for f := range r.Shown().Learner.Fields() {
			xx, xy, yy := f.Metric[0], f.Metric[1], f.Metric[3]
			largestEigenvalue := (xx+yy)/2 + math.Hypot((xx-yy)/2, xy)
			sum += float64(weight(f)) / math.Sqrt(largestEigenvalue)
			count += weight(f)
		}
		return sum / float64(count)
	}
}
