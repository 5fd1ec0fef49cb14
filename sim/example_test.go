package sim_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"fieldlab/sim"
)

func ExampleExperiment_Run() {
	experiment, err := sim.Parse("fn=sinusoid&samples=20000&a=fixed&a.nu=0&b=fixed&b.nu=inf")
	if err != nil {
		log.Fatal(err)
	}
	report, err := experiment.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range report.Results {
		fmt.Printf("lane %s: test MSE %.3f\n", r.Lane, *r.TestMSE)
	}
	// Output:
	// lane a: test MSE 0.027
	// lane b: test MSE 0.004
}

func ExampleWithData() {
	const file = "celsius,fahrenheit\n0,32\n10,50\n25,77\n37,98.6\n60,140\n100,212\n"
	experiment, err := sim.Parse("samples=5000&holdout=0&a=fixed&a.fields=0:100", sim.WithData("scales.csv", strings.NewReader(file)))
	if err != nil {
		log.Fatal(err)
	}
	model, err := experiment.Train(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	answer, err := model.Predict([]float64{20})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s 20 is %s %.1f\n", model.Inputs()[0], model.Output(), answer.Value)
	// Output: celsius 20 is fahrenheit 68.0
}

func ExampleModel_Classify() {
	model, err := sim.NewModel("a=linear&inputs=mass&output=pet&categories=pet=cat,pet=dog")
	if err != nil {
		log.Fatal(err)
	}
	for _, pet := range [][2]float64{{3, 0}, {20, 1}, {5, 0}, {12, 1}, {4, 0}, {30, 1}} {
		if _, err := model.Learn(pet[:1], pet[1]); err != nil { // the index in Classes
			log.Fatal(err)
		}
	}
	class, probabilities, err := model.Classify([]float64{18})
	fmt.Println(model.Classes(), class, probabilities[1] > 0.6, err)
	// Output: [cat dog] dog true <nil>
}
