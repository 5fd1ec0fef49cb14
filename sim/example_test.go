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
