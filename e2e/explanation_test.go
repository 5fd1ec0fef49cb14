package e2e

import "testing"

// A box that moved the map would lose the pointer that called it up.
func TestAGlanceMovesAndCoversNoPicture(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.inject(layoutScript)
	p.visit(site + "#play=0&panels=none")
	const places = `JSON.stringify($$(".slot").map((slot) => slot.getBoundingClientRect()))`
	for _, c := range []struct {
		name, link    string
		width, height int
	}{
		{"three lanes", "a=xcsf&b=lwpr&c=split", 1366, 768},
		{"one control", "controls=play,pop", 1024, 600},
		{"a frame with no controls", "embed=1", 640, 360},
	} {
		p.part(c.name, func(t *testing.T, p *tab) {
			p.hover(point{})
			p.resize(c.width, c.height, 1)
			p.load(c.link + "&panels=surface,map&samples=300&at=300")
			p.waitState("done")
			before := get[string](p, places)
			p.hover(p.at(slot("map", "b"), 0.55, 0.4))
			p.waitText(".lane[data-lane=a] .explanation", "true")
			p.waitText(".lane[data-lane=b] .explanation", "true")
			p.expect(places+` === args[0]`, before)
			// A picture's own buttons lie over it while it is pointed at.
			if faults := get[[]string](p, `layoutFaults().filter((fault) => !/^div Map.* overlaps button/.test(fault))`); len(faults) > 0 {
				t.Error(faults)
			}
			if *shots != "" {
				p.saveShot("preview, " + c.name + ".png")
			}
		})
	}
}
