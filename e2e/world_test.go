package e2e

import (
	"image/gif"
	"os"
	"reflect"
	"testing"
)

func TestWorld(t *testing.T) {
	p := open(t, "at=0")
	world := slot("world", "a")

	p.part("is found from the opening screen", func(_ *testing.T, p *tab) {
		p.waitState("paused")
		p.press("Robots")
		p.press("Cart and pole")
		p.waitLink("fn=pole")
		p.waitPicture(world, "a cart", func(pic picture) bool { return pic.share(blue) > 0.003 })
	})

	p.part("is played in, and its run stays as it is", func(t *testing.T, p *tab) {
		p.load("fn=pole&a=linear&a.method=plan&samples=200&at=200&theme=light&panels=world")
		p.waitState("done")
		p.waitText(".lane .figures", "Return", "solved at 200")
		p.hover(point{}) // off the picture, or its tools would show
		still, before := p.screenshot(world)[0], p.result().Results[0]
		p.drag(line(p.at(world, 0.5, 0.4), p.at(world, 0.6, 0.4), 3)...)
		p.waitPicture(world, "a cart that has moved", func(pic picture) bool { return pic.difference(still) > 0.003 })

		p.press("Race it")
		p.command("Input.dispatchKeyEvent", params{"type": "keyDown", "key": "ArrowLeft"})
		p.waitText(".body-bar:not([hidden])", "Returns: you")
		p.command("Input.dispatchKeyEvent", params{"type": "keyUp", "key": "ArrowLeft"})
		after := p.result().Results[0]
		if after.Seconds = before.Seconds; !reflect.DeepEqual(before, after) {
			t.Errorf("playing turned %+v into %+v", before, after)
		}

		p.press("Slow motion")
		p.waitText(".explanation", "values", "choice", "reward", "update")
		p.click("#story .close")
		p.seek(200)
		p.hover(point{})
		p.waitState("done")
		p.waitPicture(world, "the still picture", func(pic picture) bool { return pic.difference(still) == 0 })
	})

	p.part("is raced by a finger, and filmed", func(t *testing.T, p *tab) {
		p.resize(390, 844, 1)
		p.command("Emulation.setTouchEmulationEnabled", params{"enabled": true})
		p.load("fn=pole&a=linear&at=0&panels=world")
		p.waitState("paused")
		p.press("Race it")
		p.tap(".steering button")
		p.waitText(".body-bar:not([hidden])", "Returns: you")

		file, err := os.Open(p.export("GIF of an episode", "fieldlab.gif"))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		// A pole that is pushed at random falls within a second or two.
		if film, err := gif.DecodeAll(file); err != nil || len(film.Image) < 3 || len(film.Image) > 60 {
			t.Errorf("the episode's GIF is wrong: %v", err)
		}
	})
}
