package e2e

import "testing"

// framed gives the part of a map that lies inside its axes: as far to each side of its middle as there is no bare paper.
func (pic picture) framed() picture {
	paper := func(x, y int) bool { return pic.rgb(x, y) == rgb{255, 255, 255} }
	middle := pic.area.Size().Div(2)
	left, right := middle.X, middle.X
	for left > 0 && !paper(left-1, middle.Y) {
		left--
	}
	for right < pic.area.Dx()-1 && !paper(right+1, middle.Y) {
		right++
	}
	pic.area.Min.X, pic.area.Max.X = pic.area.Min.X+left, pic.area.Min.X+right
	return pic
}

func TestMapsCanBeRead(t *testing.T) {
	t.Parallel()
	const crowded = "fn=sine&a=split&b=knn&c=linear&d=forest&samples=6000&at=6000"
	maps := []string{slot("map", "a"), slot("map", "b"), slot("map", "c"), slot("map", "d")}
	p := newTab(t)
	p.resize(1280, 800, 1)
	p.visit(site + "#" + crowded)
	p.waitState("done")

	p.part("the ground shows through crowded fields", func(t *testing.T, p *tab) {
		for i, pic := range p.screenshot(maps...) {
			if dark := pic.middle().share(func(c rgb) bool { return c.r+c.g+c.b < 3*125 }); dark > 0.05 {
				t.Errorf("ink hides %.0f%% of %s", 100*dark, maps[i])
			}
			if width := pic.framed().area.Dx(); width < 160 {
				t.Errorf("%s is %d pixels wide", maps[i], width)
			}
		}
	})

	p.part("only large errors have the colour of large errors", func(t *testing.T, p *tab) {
		mauve := func(c rgb) bool { return c.r-c.g > 12 && c.b-c.g > 12 }
		p.choose("[name=map]", "error")
		p.waitPicture(maps[2], "show the plane's errors", func(pic picture) bool { return pic.middle().share(mauve) > 0.5 })
		if share := p.screenshot(maps[3])[0].middle().share(mauve); share > 0.01 {
			t.Errorf("%.0f%% of the best lane's map has it", 100*share)
		}
	})

	p.part("maps take the room that there is", func(_ *testing.T, p *tab) {
		for _, c := range []struct {
			link                 string
			width, height, least int
		}{{"", 1440, 900, 280}, {"&enlarge=a.map", 740, 360, 230}} {
			p.resize(c.width, c.height, 1)
			p.load("samples=500&at=500" + c.link)
			p.waitState("done")
			p.waitPicture(maps[0], "be wide", func(pic picture) bool { return pic.framed().area.Dx() >= c.least })
		}
	})
}
