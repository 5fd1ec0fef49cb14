// Package sim runs Fieldlab's experiments from Go. This program trains a model
// and asks it for a prediction:
//
//	package main
//
//	import (
//		"context"
//		"fmt"
//		"log"
//
//		"fieldlab/sim"
//	)
//
//	func main() {
//		experiment, err := sim.Parse("formula=x*y&samples=20000&a=lwpr")
//		if err != nil {
//			log.Fatal(err)
//		}
//		model, err := experiment.Train(context.Background())
//		if err != nil {
//			log.Fatal(err)
//		}
//		answer, err := model.Predict([]float64{0.5, 0.5})
//		if err != nil {
//			log.Fatal(err)
//		}
//		fmt.Printf("%.2f\n", answer.Value) // 0.25
//	}
//
// An [Experiment] is described by a link, the same as in the page's address bar
// and on the command line. It has a target to learn, and up to four lanes, each
// a learner with its settings. docs/settings.md lists the keys.
//
// A [Model] is one trained lane. It takes inputs and answers in the target's
// own units, and its file is the one that the page and the command line save.
//
// To feed a learner yourself, with no link and no scaling, use its own
// package, such as xcsf or lwpr. To run a learner of your own beside those, [Register] it.
package sim
