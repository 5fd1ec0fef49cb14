// Command wasm is the page's view: it draws snapshots with Ebiten into the
// slots that the page lays out. The shell's side of it is web/src/stage/view.ts.
package main

import (
	"image"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/picture/scene"
	"fieldlab/render"
)

func main() {
	host := js.Global().Get("fieldlabViewHost")
	if err := run(host); err != nil {
		host.Call("failed", err.Error())
	}
}

func run(host js.Value) error {
	renderer, err := render.New(func(text string, size float32, bold bool) *image.RGBA {
		drawn := host.Call("typeset", text, size, bold)
		img := image.NewRGBA(image.Rect(0, 0, drawn.Get("width").Int(), drawn.Get("height").Int()))
		js.CopyBytesToGo(img.Pix, drawn.Get("data"))
		// The browser's pixels are not premultiplied, and the text is white.
		for i := 0; i < len(img.Pix); i += 4 {
			img.Pix[i], img.Pix[i+1], img.Pix[i+2] = img.Pix[i+3], img.Pix[i+3], img.Pix[i+3]
		}
		return img
	})
	if err != nil {
		return err
	}
	host.Set("locate", js.FuncOf(func(_ js.Value, args []js.Value) any {
		u, v := renderer.Locate(args[0].Int(), float32(args[1].Float()), float32(args[2].Float()))
		return []any{u, v}
	}))
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGameWithOptions(&view{host: host, renderer: renderer}, &ebiten.RunGameOptions{
		InitUnfocused: true, ScreenTransparent: true, DisableHiDPI: true,
	})
}

// view is the ebiten.Game. Each frame it asks the host what has changed.
type view struct {
	host     js.Value
	renderer *render.Renderer
	scene    scene.Scene
	size     image.Point
	buffer   []byte
	deadline time.Time
}

// patience is how long a frame of a playing run may go on drawing. Sending its commands to the browser then takes about as long again.
const patience = 1500 * time.Microsecond

func (v *view) Layout(width, height int) (int, int) { return width, height }

func (v *view) Update() error {
	news := v.host.Call("news")
	v.deadline = time.Now().Add(time.Minute)
	if news.Get("playing").Bool() {
		v.deadline = time.Now().Add(patience)
	}
	if s := news.Get("scene"); s.Truthy() {
		v.scene = readScene(s)
		v.renderer.SetScene(v.scene)
	}
	snapshots := news.Get("snapshots")
	for i := range snapshots.Length() {
		entry := snapshots.Index(i)
		bytes := entry.Index(1)
		v.buffer = append(v.buffer[:0], make([]byte, bytes.Length())...)
		js.CopyBytesToGo(v.buffer, bytes)
		if err := v.renderer.SetSnapshot(entry.Index(0).String(), v.buffer); err != nil {
			return err
		}
	}
	if order := news.Get("picture"); order.Truthy() {
		v.takePicture(order)
	}
	return nil
}

func (v *view) Draw(screen *ebiten.Image) {
	size := screen.Bounds().Size()
	behind := v.renderer.Draw(screen, size != v.size, v.deadline)
	v.size = size
	v.host.Call("drawn", behind)
}

// takePicture draws another scene off screen, and hands over its pixels.
func (v *view) takePicture(order js.Value) {
	width, height := order.Get("width").Int(), order.Get("height").Int()
	picture := ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
	defer picture.Deallocate()
	v.renderer.SetScene(readScene(order.Get("scene")))
	v.renderer.Draw(picture, true, v.deadline)
	v.renderer.SetScene(v.scene)
	v.size = image.Point{} // the picture may have used up what was stale on the screen

	pixels := make([]byte, 4*width*height)
	picture.ReadPixels(pixels)
	out := js.Global().Get("Uint8ClampedArray").New(len(pixels))
	js.CopyBytesToJS(out, pixels)
	order.Call("deliver", out)
}
