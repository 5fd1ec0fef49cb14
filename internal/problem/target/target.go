// Package target holds the named functions that learners approximate.
package target

import (
	"fmt"
	"math"

	"fieldlab/internal/problem/world"
)

// Function is a named target.
type Function struct {
	Name, Label string
	// About is one sentence on what makes the function interesting.
	About string
	// Inputs is the number of values that Eval takes, each from Low to High.
	Inputs    int
	Low, High float64
	// Twist, if above 0, is the number of inputs that the function is turned
	// into: irrelevant inputs are added, and the whole space is rotated.
	Twist int
	// Noise is the standard deviation that the function comes with.
	Noise float64
	// Classes, if set, are what the values 0, 1 and so on stand for.
	Classes []string
	// Names, if set, are those of the inputs, in place of x, y and z.
	Names []string
	// Arm marks the robot arm, whose inputs and outputs are those of package arm.
	Arm bool
	// World is set for one in which an agent acts.
	World *world.World
	Eval  func(x []float64) float64
}

// Among hides a function of two inputs among so many in all.
func (f Function) Among(inputs int) Function {
	if f.Name == MultiplexerName {
		return Multiplexer(inputs)
	}
	f.Twist, f.Label = inputs, fmt.Sprintf("%s in %d inputs", f.Label, inputs)
	f.About += " Irrelevant inputs are added, and all are mixed by a rotation."
	return f
}

// Named finds a function by its name.
func Named(name string) (Function, bool) {
	for _, f := range All() {
		if f.Name == name {
			return f, true
		}
	}
	return Function{}, false
}

// All lists the functions, those of Stalph et al. (2010) first.
func All() []Function {
	crossedRidge := surface("ridge", "Crossed ridge", "Flat corners, two narrow ridges and a bump: f₁ of Stalph et al.", ridge)
	all := []Function{
		crossedRidge,
		surface("sine", "Oblique sine", "Constant along one diagonal and wavy along the other: f₂ of Stalph et al.", sine),
		surface("sinsine", "Sine in sine", "Curved waves with no flat direction: f₃ of Stalph et al.", sineInSine),
		{Name: "reach", Label: "Robot arm", About: "An arm learns where its hand goes, and steers by what it has learned.", Arm: true},
		surface("arm", "Forward reach", "How far a two-link arm reaches forward, given its shoulder and elbow angles.", arm),
		surface("franke", "Franke's hills", "Two hills and a dip, a classic test of scattered-data fitting.", franke),
		surface("ripple", "Ripple", "Rings that fade outwards, so that the best direction turns all the way round.", ripple),
		surface("saddle", "Saddle", "The same curvature everywhere, up in one direction and down in the other.", saddle),
		surface("cliff", "Winding cliff", "Two plateaus with a steep, winding edge between them.", cliff),
		surface("pyramid", "Pyramid", "Four planes that meet in sharp creases.", pyramid),
		surface("disc", "Disc", "A jump all round a circle, which no smooth model fits.", disc),
		surface("plane", "Plane", "A tilted plane: one linear field is enough.", plane),
		{Name: "bump", Label: "Wave with a bump", About: "A slow wave with one narrow bump.", Inputs: 1, Low: -2, High: 2, Eval: bump},
		{Name: "sinusoid", Label: "Sinusoid", About: "Half a period of a sine: Figures 2 and 3(a) of Drugowitsch and Barry.", Inputs: 1, High: math.Pi, Eval: sinusoid},
		{Name: "step", Label: "Step", About: "One, then zero: Figure 3(b) of Drugowitsch and Barry.", Inputs: 1, High: 1, Eval: step},
		{Name: "constant", Label: "Noisy constant", About: "Five, plus noise: Figure 1 of Drugowitsch and Barry.", Inputs: 1, High: 1, Noise: 1, Eval: constant},
		{Name: "sheets", Label: "Sheets in 3 inputs", About: "A wave along one diagonal of a cube.", Inputs: 3, Low: -1, High: 1, Eval: sheets},
		{Name: "tubes", Label: "Tubes in 3 inputs", About: "Constant along one diagonal of a cube, and curved across it.", Inputs: 3, Low: -1, High: 1, Eval: tubes},
		twisted(crossedRidge, "ridge10", "Ridge in 10 inputs", 10),
		twisted(crossedRidge, "ridge20", "Ridge in 20 inputs", 20),
		twoClasses("circle", "Circle", "Two classes: inside a circle, and outside it.", inCircle, "outside", "inside"),
		twoClasses("xor", "Exclusive or", "Two classes in four squares, which no straight line parts.", xor, "same", "different"),
		twoClasses("spiral", "Spiral", "Two classes that wind round each other.", onSecondArm, "first", "second"),
		Multiplexer(6),
	}
	for _, w := range world.All {
		all = append(all, Function{Name: w.Name, Label: w.Label, About: w.About, World: w})
	}
	return all
}

func surface(name, label, about string, f func(x, y float64) float64) Function {
	return Function{
		Name: name, Label: label, About: about, Inputs: 2, Low: -1, High: 1,
		Eval: func(x []float64) float64 { return f(x[0], x[1]) },
	}
}

func twisted(f Function, name, label string, inputs int) Function {
	f.Name, f.Label, f.Twist = name, label, inputs
	f.About = "The crossed ridge with irrelevant inputs added, rotated so that every input mixes both kinds."
	return f
}
