package e2e

import (
	"bytes"
	"encoding/csv"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"strconv"
	"testing"
)

// readCSV gives each row by its columns' names.
func readCSV(t testing.TB, path string) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(readFile(t, path))).ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%s has %d lines: %v", path, len(records), err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestExports(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=2000&a=lwpr&a.radius=0.04&speed=max&panels=surface,map,error"
	p := open(t, link+"&at=1500")
	p.waitState("paused")
	before := p.result()
	now := before.Results[0]

	p.part("CSV", func(t *testing.T, p *tab) {
		fields := strconv.Itoa(now.Fields)
		row := readCSV(t, p.export("Results", "fieldlab-results.csv"))[0]
		if mae, _ := strconv.ParseFloat(row["mae"], 64); row["samples"] != "1500" || row["fields"] != fields || mae != *now.MAE {
			t.Errorf("the results are %v, not %s", row, asJSON(now))
		}
		curves := readCSV(t, p.export("Curves", "fieldlab-curves.csv"))
		if last := curves[len(curves)-1]; len(curves) < 10 || last["sample"] != "1500" || last["fields"] != fields {
			t.Errorf("%d points of the curves end in %v", len(curves), last)
		}
		if population := readCSV(t, p.export("Population", "fieldlab-population-a.csv")); len(population) != now.Fields {
			t.Errorf("the population has %d rows, not %d", len(population), now.Fields)
		}
	})

	p.part("PNG", func(t *testing.T, p *tab) {
		export := func(panel string) picture {
			p.choose("[aria-label=Panel]", panel)
			img, err := png.Decode(bytes.NewReader(readFile(t, p.export("PNG", "fieldlab.png"))))
			if err != nil {
				t.Fatal(err)
			}
			return whole(img)
		}
		if all := export("All panels"); all.share(green) < 0.01 || all.share(blue) < 0.01 || all.rgb(0, 0) != (rgb{255, 255, 255}) {
			t.Error("the picture of all panels lacks the surface, the ellipses or its paper")
		}
		if one := export("LWPR: learned"); one.area.Dx() != 2*640 || !one.hasSurface() {
			t.Errorf("the surface's picture, of %v, should show it at twice the resolution", one.area)
		}
	})

	p.part("cancelling", func(_ *testing.T, p *tab) {
		// Cancel is pressed as soon as there is progress, however fast the machine.
		p.do(`new MutationObserver((_, observer) => {
			if (!($("dialog progress").value > 0)) return;
			observer.disconnect();
			$$("dialog button").find((b) => b.textContent === "Cancel").click();
		}).observe($("dialog progress"), { attributes: true })`)
		p.choose("[aria-label=Panel]", "LWPR: fields")
		p.press("Animated GIF")
		p.waitText("dialog [role=status]", "Cancelled")
		p.waitState("paused")
		p.expect(`$("#timeline").value === "1500"`)
	})

	p.part("a run that plays goes on playing", func(_ *testing.T, p *tab) {
		p.closeDialog()
		p.load("samples=100000&a=linear&panels=error&speed=5")
		p.waitState("running")
		p.export("PNG", "fieldlab.png")
		p.waitPast(p.sample() + 1)
	})

	p.part("a picture names the target of its moment", func(_ *testing.T, p *tab) {
		p.closeDialog()
		p.load("fn=sine&then=ridge&samples=10&a=linear&panels=error&at=8")
		p.waitState("paused")
		p.do(`const { prototype } = CanvasRenderingContext2D, { fillText } = prototype;
			prototype.fillText = function (text, ...rest) { if (text.includes("seed")) window.caption = text; fillText.call(this, text, ...rest) }`)
		p.export("PNG", "fieldlab.png")
		p.expect(`caption.startsWith("Crossed ridge")`)
	})

	p.part("GIF", func(t *testing.T, p *tab) {
		p.closeDialog()
		// A run of few samples has a frame for each.
		p.load("samples=8&a=lwpr&a.radius=0.1&panels=map&at=3")
		p.waitState("paused")
		before := p.result()
		film, err := gif.DecodeAll(bytes.NewReader(readFile(t, p.export("Animated GIF", "fieldlab.gif"))))
		if err != nil || len(film.Image) != 8 {
			t.Fatalf("the GIF should have eight frames: %v", err)
		}
		screen := image.NewRGBA(film.Image[0].Bounds())
		var ink []float64
		for _, frame := range film.Image {
			draw.Draw(screen, screen.Bounds(), frame, image.Point{}, draw.Over)
			// New fields are only a pale tint.
			ink = append(ink, whole(screen).share(func(c rgb) bool { return c.b-c.r > 3 }))
		}
		if ink[3] < ink[0]+0.01 || ink[7] < ink[3]+0.01 || !screen.Opaque() {
			t.Error("ellipses should appear one by one; their share of each frame is", ink)
		}
		p.waitState("paused")
		if !identical(p.result(), before) {
			t.Error("the export left the run at", asJSON(p.result()))
		}
	})
}
