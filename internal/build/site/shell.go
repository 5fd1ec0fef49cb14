package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"fieldlab/internal/build/recording"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/page/form"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/problem/target"
)

// shell bundles the page's scripts and styles. What few visits need is fetched when they do.
func (b *builder) shell() error {
	for _, entry := range []struct {
		from, to string
		format   esbuild.Format
	}{
		{"src/main.ts", "app", esbuild.FormatESModule},
		{"src/worker.ts", "worker", esbuild.FormatIIFE},
		{"styles/app.css", "app", esbuild.FormatDefault},
	} {
		outputs, err := b.bundle(entry.from, entry.to, entry.format)
		if err != nil {
			return err
		}
		for _, output := range outputs {
			b.files["build/"+filepath.Base(output.Path)] = output.Contents
		}
	}
	return nil
}

func (b *builder) bundle(from, to string, format esbuild.Format, changes ...func(*esbuild.BuildOptions)) ([]esbuild.OutputFile, error) {
	constants := map[string]any{
		"FIRST_FORM": firstForm(), "THUMBNAILS": thumbnails(), "ROBOTS": robots(), "LESSONS": lessonLinks(),
		"DOWNLOAD_BYTES": map[string]int{"worker": len(b.files[programPath("worker")]), "view": len(b.files[programPath("view")]), "recording": len(b.files[recordingPath])},
	}
	define := map[string]string{}
	for name, value := range constants {
		text, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		define[name] = string(text)
	}
	options := esbuild.BuildOptions{
		EntryPointsAdvanced: []esbuild.EntryPoint{{InputPath: b.web(from), OutputPath: to}},
		AbsWorkingDir:       b.root, Outdir: b.web("build"), ChunkNames: "part-[hash]",
		Bundle: true, Format: format, Splitting: format == esbuild.FormatESModule, Define: define,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Charset: esbuild.CharsetUTF8,
		Engines: []esbuild.Engine{{Name: esbuild.EngineChrome, Version: "117"}, {Name: esbuild.EngineFirefox, Version: "121"}, {Name: esbuild.EngineSafari, Version: "17"}},
	}
	for _, change := range changes {
		change(&options)
	}
	result := esbuild.Build(options)
	if messages := slices.Concat(result.Errors, result.Warnings); len(messages) > 0 {
		return nil, errors.New(strings.Join(esbuild.FormatMessages(messages, esbuild.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles, nil
}

// firstForm is the bare page's form, with only the controls that show at first.
func firstForm() form.Form {
	f := form.Describe(new(experiment.Resolver).Resolve(nil))
	folded := func(c form.Control) bool {
		return c.Key != "fn" && !slices.Contains([]string{"target", "transport", "lane", "map"}, c.Group)
	}
	f.Controls = slices.DeleteFunc(f.Controls, folded)
	for i := range f.Lanes {
		f.Lanes[i].Controls = slices.DeleteFunc(f.Lanes[i].Controls, folded)
	}
	return f
}

// lessonLinks lets the page say what it is opening before the workers have arrived.
func lessonLinks() map[string]map[string]string {
	links := map[string]map[string]string{}
	for _, l := range lesson.All() {
		links[l.ID] = map[string]string{"title": l.Title, "link": l.Link}
	}
	return links
}

const recordingPath = "build/recording.json.gz"

// record runs the opening experiment for its first seconds.
func (b *builder) record() (err error) {
	b.files[recordingPath], err = b.cached(firstForm().Link, recording.Make)
	return err
}

// thumbnails draws the first few named functions from above, as data URLs.
func thumbnails() map[string]string {
	const count, side, shades = 3, 48, 16
	var colours color.Palette
	for i := range shades {
		c := palette.Heights.At(float32(i) / (shades - 1))
		colours = append(colours, color.RGBA{uint8(255 * c.R), uint8(255 * c.G), uint8(255 * c.B), 255})
	}
	urls := map[string]string{"reach": svgURL(armThumbnail)}
	for _, f := range target.All()[:count] {
		heights := make([]float64, side*side)
		for i := range heights {
			heights[i] = f.Eval([]float64{2*(float64(i%side)+0.5)/side - 1, 1 - 2*(float64(i/side)+0.5)/side})
		}
		low, high := slices.Min(heights), slices.Max(heights)
		img := image.NewPaletted(image.Rect(0, 0, side, side), colours)
		for i, h := range heights {
			img.Pix[i] = uint8((h-low)/(high-low)*(shades-1) + 0.5)
		}
		var file bytes.Buffer
		_ = png.Encode(&file, img) // a buffer takes every write
		urls[f.Name] = "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
	}
	return urls
}
