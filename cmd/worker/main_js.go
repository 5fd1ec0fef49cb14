// Command worker runs the learners in a Web Worker, without Ebiten. It only
// carries calls between web/src/worker.ts and package service, and those of fieldlab.mjs.
package main

import (
	"syscall/js"

	"fieldlab/internal/page/service"
)

func main() {
	var s service.Service
	js.Global().Set("fieldlabCall", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var attached []byte
		if args[2].Truthy() {
			attached = make([]byte, args[2].Length())
			js.CopyBytesToGo(attached, args[2])
		}
		value, attached, err := s.Call(args[0].String(), []byte(args[1].String()), attached)
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		answer := map[string]any{"json": string(value)}
		if attached != nil {
			bytes := js.Global().Get("Uint8Array").New(len(attached))
			js.CopyBytesToJS(bytes, attached)
			answer["bytes"] = bytes
		}
		return answer
	}))
	js.Global().Set("fieldlabModule", js.FuncOf(moduleCall))
	select {}
}
