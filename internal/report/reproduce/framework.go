package reproduce

import (
	"math"
	"slices"

	"fieldlab/internal/lab/run"
	"fieldlab/sim/fixed"
)

// The three classifiers of §4.4.
const (
	kalman = "&a.update=kalman"
	rls    = "&a.update=rls&a.estimate=squared&a.beta=0.2"
	xcs    = "&a.update=nlms&a.step=0.2&a.estimate=squared&a.beta=0.2"
)

// framework lists the claims of Drugowitsch and Barry (2006). Their figures show
// single runs and print few numbers, so where there is none, the claim is what
// the paper's own equations give for the run in the figure.
func framework() []claim { return slices.Concat(figure1(), figure2(), figure3()) }

// figure1 averages 50 samples of N(5, 1). Over 100 runs, each tolerance is four
// standard errors of the quantity's mean.
func figure1() []claim {
	const (
		source = "Framework, Figure 1"
		link   = "fn=constant&samples=50&runs=100&a=fixed&a.fields=0:1&a.model=constant"
		step   = 0.2
	)
	// A step size α averages in effect (2−α)/α samples, where least squares averages all.
	const exactVariance, steppedVariance = 1.0 / 50, step / (2 - step)
	mean := func(value, sd float64) target { return near(Theory, value, 4*sd/math.Sqrt(100)) }
	squared := func(variance float64) target { return mean(variance, math.Sqrt2*variance) }
	scatter := func(r *run.Run) float64 { return (weight(0)(r) - 5) * (weight(0)(r) - 5) }
	first := func(r *run.Run) float64 { return r.Curve[0].Weights[0][0] }
	climbed := func(r *run.Run) float64 { return r.Curve[14].Weights[0][0] }
	// The exact error divides by c−1; the running one is a stepped mean of squares.
	exactSD, steppedSD := math.Sqrt(2.0/49), math.Sqrt(2*steppedVariance)
	const noMAM = xcs + "&a.mam=0"
	return []claim{
		newClaim(source, "Kalman, mean", link+kalman, weight(0), mean(5, math.Sqrt(exactVariance))),
		newClaim(source, "RLS, mean", link+rls, weight(0), mean(5, math.Sqrt(exactVariance))),
		newClaim(source, "XCS, mean", link+noMAM, weight(0), mean(5, math.Sqrt(steppedVariance))),
		newClaim(source, "Kalman, squared miss of the mean", link+kalman, scatter, squared(exactVariance)),
		newClaim(source, "XCS, squared miss of the mean", link+noMAM, scatter, squared(steppedVariance)),
		newClaim(source, "Kalman, variance", link+kalman, estimate, mean(1, exactSD)),
		newClaim(source, "RLS, variance", link+rls, estimate, mean(1, steppedSD)),
		newClaim(source, "XCS without MAM, mean at sample 15", link+noMAM, climbed, mean(5*(1-math.Pow(1-step, 15)), math.Sqrt(steppedVariance))),
		newClaim(source, "XCS with MAM, mean at sample 1", link+xcs+"&a.mam=1", first, mean(5*step, step)).or(
			"§4.4 says that the XCS classifier uses MAM, but describes a climb from 0 over 15 samples, which happens only without it. "+
				"With MAM the first estimate is the first sample, 5 on average.",
			mean(5, 1)),
	}
}

// figure2 fits a line to each half of a sine, sampling only that half.
func figure2() (claims []claim) {
	const leastError, rounding = 0.00394, 0.000005
	for _, half := range []struct {
		source, link string
		samples      float64
		weights      [2]float64
	}{
		{"Framework, Figure 2(a)", "formula=sin(x)&domain=0:1.570796&samples=150&runs=100&a=fixed&a.fields=0:1.570796", 150, [2]float64{0.115, 0.665}},
		{"Framework, Figure 2(b)", "formula=sin(x)&domain=1.570796:3.141593&samples=500&runs=100&a=fixed&a.fields=1.570796:3.141593", 500, [2]float64{2.202, -0.665}},
	} {
		for i, name := range []string{"w₀", "w₁"} {
			// The paper prints three decimals, and has 0.665 for 0.66444.
			const printed = 0.001
			sampled := expected(half.weights[i], printed).atMost(0.01)
			best := func(r *run.Run) float64 { return optimum(r).Weights[i] }
			claims = append(claims,
				newClaim(half.source, "optimal "+name, half.link+kalman, best, near(Printed, half.weights[i], printed)),
				newClaim(half.source, "Kalman, "+name, half.link+kalman, weight(i), sampled),
				newClaim(half.source, "RLS, "+name, half.link+rls, weight(i), sampled))
		}
		// A line fitted to n samples of a parabola has, on average, 18/7n more than the least MSE.
		excess := leastError * 18 / (7 * half.samples)
		least := func(r *run.Run) float64 { return optimum(r).MSE }
		claims = append(claims,
			newClaim(half.source, "least MSE", half.link+kalman, least, near(Printed, leastError, rounding)),
			newClaim(half.source, "Kalman, test MSE", half.link+kalman, testError, expected(leastError, rounding+excess).within(0.05)))
	}
	last := claims[len(claims)-1]
	slow := last.link[:len(last.link)-len(kalman)] + xcs
	return append(claims, newClaim(last.source, "XCS, w₁ (still on its way)", slow, weight(1), expected(expectedSlope(500), 0).atMost(0.02)))
}

// expectedSlope is the mean w₁ of Figure 2(b)'s NLMS after some samples. The
// mean weights follow w ← w + α·E[φ(V − w′φ)/φ′φ], by the midpoint rule here.
func expectedSlope(samples int) float64 {
	const step, points = 0.2, 200
	var w0, w1 float64
	for range samples {
		var move0, move1 float64
		for i := range points {
			x := math.Pi / 2 * (1 + (float64(i)+0.5)/points)
			share := (math.Sin(x) - w0 - w1*x) / (1 + x*x) / points
			move0, move1 = move0+share, move1+share*x
		}
		w0, w1 = w0+step*move0, w1+step*move1
	}
	return w1
}

// figure3 mixes each half's classifier with that of the whole, by Eq. (17).
func figure3() (claims []claim) {
	const oneRun = 0.02 // the share by which a single long run may differ
	const lane = "&a=fixed" + kalman + "&a.mix=error&a.nu="
	for _, row := range []struct {
		nu  string
		mse float64
	}{{"0", 0.026634}, {"0.25", 0.012726}, {"0.5", 0.006545}, {"1", 0.004085}, {"inf", 0.003940}} {
		claims = append(claims, newClaim("Framework, Figure 3(a)", "test MSE with ν = "+row.nu, "fn=sinusoid"+lane+row.nu, testError, near(Theory, row.mse, oneRun*row.mse)))
	}
	// The best line through the step has an MSE of 1/16, and at ν = 0 it has half the say.
	const source, unweighted, nearZero = "Framework, Figure 3(b)", 1.0 / 64, 1e-6
	return append(claims,
		newClaim(source, "test MSE with ν = 0", "fn=step"+lane+"0", testError, near(Theory, unweighted, oneRun*unweighted)),
		newClaim(source, "test MSE with ν = 1", "fn=step"+lane+"1", testError, near(Theory, 0, nearZero)),
		newClaim(source, "test MSE with ν = inf", "fn=step"+lane+"inf", testError, near(Theory, 0, nearZero)))
}

func classifier(r *run.Run) fixed.Classifier {
	return r.Shown().Learner.(*fixed.Learner).Classifiers()[0]
}

func weight(i int) func(*run.Run) float64 {
	return func(r *run.Run) float64 { return classifier(r).Weights[i] }
}

func estimate(r *run.Run) float64 { return classifier(r).MSE }

func testError(r *run.Run) float64 { return *r.Outcome().Result.TestMSE }

func optimum(r *run.Run) fixed.Optimum {
	optima, _ := r.Lane.Optima()
	return optima[0]
}
