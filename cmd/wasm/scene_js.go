package main

import (
	"image"
	"syscall/js"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
)

// readScene reads the shell's Scene (web/src/scene.ts) by hand, because
// encoding/json would add a tenth to the view's download.
func readScene(v js.Value) scene.Scene {
	look := v.Get("look")
	s := scene.Scene{
		Look: scene.Look{
			Paper: colour(look, "paper"), Ink: colour(look, "ink"), Muted: colour(look, "muted"), Rule: colour(look, "rule"),
			Pixel: number(look, "pixel"), Type: number(look, "type"),
		},
		Beneath: v.Get("beneath").String(),
		Camera:  scene.Camera{Turn: number(v, "turn"), Tilt: number(v, "tilt")},
		Cursor:  place(v.Get("cursor")),
		Readout: place(v.Get("readout")),
	}
	panels, lanes := v.Get("panels"), v.Get("lanes")
	for i := range panels.Length() {
		p := panels.Index(i)
		s.Panels = append(s.Panels, scene.Panel{
			Kind: p.Get("kind").String(), Lane: p.Get("lane").String(), Title: p.Get("title").String(),
			Bounds: image.Rect(p.Get("left").Int(), p.Get("top").Int(), p.Get("right").Int(), p.Get("bottom").Int()),
		})
	}
	for i := range lanes.Length() {
		l := lanes.Index(i)
		s.Lanes = append(s.Lanes, scene.Lane{
			ID: l.Get("id").String(), Name: l.Get("name").String(), Colour: colour(l, "colour"), Scale: number(l, "scale"),
		})
	}
	return s
}

func number(v js.Value, key string) float32 { return float32(v.Get(key).Float()) }

func colour(v js.Value, key string) palette.RGB { return palette.Hex(uint32(v.Get(key).Int())) }

func place(v js.Value) scene.Place {
	if !v.Truthy() {
		return scene.Place{}
	}
	return scene.Place{Set: true, U: number(v, "u"), V: number(v, "v")}
}
