package main

import (
	"context"
	"encoding/json"
	"strings"
	"syscall/js"
	"unsafe"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/stream"
	"fieldlab/sim"
)

// The same program serves fieldlab.mjs. This file is the other half of web/src/module.ts.
var (
	models    = map[int32]*stream.Stream{}
	lastModel int32
	// numbers carries a request and then its reply: a call through syscall/js takes longer than learning.
	numbers [4096]float64 //nolint:unused // as the functions that use it seem to be
	refusal error
)

// moduleCall takes a verb and its arguments, and gives a text or an error.
func moduleCall(_ js.Value, args []js.Value) any {
	var text []byte
	var err error
	switch verb, first := args[0].String(), args[1]; verb {
	case "open":
		m, refused := saved.Decode([]byte(first.String()))
		text, err = keep(stream.Open(m), refused)
	case "new":
		text, err = keep(stream.New(link.Parse(first.String())))
	case "run":
		text, err = report(first.String(), args[2])
	case "line":
		text, err = models[int32(first.Int())].Line([]byte(args[2].String()))
	case "save":
		text, err = models[int32(first.Int())].Save(args[2].Truthy())
	case "describe":
		text, err = describe(int32(first.Int()))
	case "close":
		delete(models, int32(first.Int()))
	case "refusal":
		err = refusal
	}
	if err != nil {
		return map[string]any{"error": err.Error()}
	}
	return map[string]any{"text": string(text)}
}

func keep(s *stream.Stream, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	lastModel++
	models[lastModel] = s
	return describe(lastModel)
}

func describe(handle int32) ([]byte, error) {
	s, actions := models[handle], 0
	if a := s.Agent(); a != nil {
		actions = a.Task().Actions
	}
	return json.Marshal(map[string]any{
		"handle": handle, "inputs": s.Inputs.Names(), "outputs": s.Outputs.Names(), "classes": append([]string{}, s.Classes()...),
		"plain": s.Inputs.Plain() && s.Outputs.Plain() && s.Shaped(), "actions": actions,
	})
}

func report(text string, data js.Value) ([]byte, error) {
	var options []sim.Option
	if data.Type() == js.TypeString {
		options = append(options, sim.WithData("data", strings.NewReader(data.String())))
	}
	e, err := sim.Parse(text, options...)
	if err != nil {
		return nil, err
	}
	results, err := e.Run(context.Background())
	if err != nil {
		return nil, err
	}
	return json.Marshal(results)
}

//go:wasmexport numbers
func numbersAddress() unsafe.Pointer { return unsafe.Pointer(&numbers) } //nolint:unused // JavaScript calls it

// answer finds x and then y in numbers, with −1 outputs for no y. It leaves there whether the
// sample was doubted, each output's prediction and confidence, and then the gradient's rows.
//
//go:wasmexport answer
func answer(model, inputs, outputs int32, gradient bool) bool { //nolint:unused // JavaScript calls it
	request := stream.Request{X: numbers[:inputs], Gradient: gradient}
	if outputs >= 0 {
		request.Y = numbers[inputs:][:outputs]
	}
	var reply stream.Reply
	if reply, refusal = models[model].Answer(request); refusal != nil {
		return false
	}
	out := append(numbers[:0], 0)
	if reply.Doubted {
		out[0] = 1
	}
	for _, p := range reply.Predictions {
		out = append(out, p.Value, p.Confidence)
	}
	for _, row := range reply.Gradient {
		out = append(out, row...)
	}
	return true
}
