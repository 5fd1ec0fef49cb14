package main

import (
	"encoding/base64"
	"fmt"
	"strings"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem/target"
	"fieldlab/internal/report/observe"
)

// robot is an entry of the menu "Robots".
type robot struct {
	Label   string `json:"label"`
	About   string `json:"about"`
	Link    string `json:"link"`
	Picture string `json:"picture"`
}

// robots lists the arm, and each world with lanes that solve it in a short run.
func robots() (all []robot) {
	const planners = "a=lwpr&a.method=plan&b=split&b.method=plan"
	for _, entry := range []struct {
		name, settings string
		// state is where its picture shows it.
		state []float64
	}{
		{"reach", "a=xcsf&b=lwpr&c=split", nil},
		{"car", planners + "&samples=6000&speed=400", []float64{0.1, 0}},
		{"pole", planners + "&samples=1500", []float64{-0.6, 0, 0.12, 0}},
		{"pendulum", planners + "&samples=5000", []float64{-0.7, 0}},
		{"acrobot", "a=split&a.method=plan&samples=8000", []float64{1.1, 1, 0, 0}},
		{"puddle", "a=lwpr&b=split", []float64{0.75, 0.5}},
	} {
		f, _ := target.Named(entry.name)
		picture := armThumbnail
		if f.World != nil {
			picture = worldSVG(observe.DrawWorld(f.World, entry.state))
		}
		all = append(all, robot{f.Label, f.About, "v=1&fn=" + f.Name + "&" + entry.settings, svgURL(picture)})
	}
	return all
}

func svgURL(svg string) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(svg))
}

// worldSVG draws a world in the colours of the arm's thumbnail.
func worldSVG(w snapshot.World) string {
	var svg strings.Builder
	width, height := w.Across.High-w.Across.Low, w.Up.High-w.Up.Low
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%.3g %.3g %.3g %.3g" stroke-linecap="round" stroke-linejoin="round">`,
		w.Across.Low, -w.Up.High, width, height)
	svg.WriteString(`<path d="M-99-99H99V99H-99z" fill="#3b528b"/>`)
	for _, s := range w.Shapes {
		c := s.Tone.Colour(palette.Hex(0xfde725), palette.Hex(0xffffff), palette.Hex(0x3b528b))
		colour := fmt.Sprintf("#%02x%02x%02x%02x", int(255*c.R), int(255*c.G), int(255*c.B), int(255*s.Opacity))
		svg.WriteString(`<path d="M`)
		for i := 0; i < len(s.Pairs); i += 2 {
			fmt.Fprintf(&svg, "%.3g %.3g ", s.Pairs[i], -s.Pairs[i+1])
		}
		if s.Filled {
			fmt.Fprintf(&svg, `" fill="%s"/>`, colour)
		} else {
			fmt.Fprintf(&svg, `h0" fill="none" stroke="%s" stroke-width="%.2g"/>`, colour, max(float64(s.Width), height/200))
		}
	}
	return svg.String() + "</svg>"
}

const armThumbnail = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 36" fill="none" stroke-linecap="round">` +
	`<path d="M-99-99H99V99H-99z" fill="#3b528b"/><path d="M9 28 17 12 29 9 38 18" stroke="#fde725" stroke-width="4.5" stroke-linejoin="round"/>` +
	`<path d="M9 28h0M17 12h0M29 9h0" stroke="#3b528b" stroke-width="2"/><circle cx="40" cy="27" r="3.5" stroke="#fff" stroke-width="1.5"/></svg>`
