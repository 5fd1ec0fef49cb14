package main

import (
	"context"
	"maps"
	"os"
	"path/filepath"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"fieldlab/internal/build/pages"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/report/figure"
)

// readingFolders hold the article and the manual.
var readingFolders = []string{"guide", "manual"}

// reading makes the article and the manual, and the picture that goes with a pasted link.
func (b *builder) reading() error {
	files, broken := pages.Write(os.DirFS(b.root), func(link string) ([]byte, error) { return b.cached(link, drawFigure) })
	maps.Copy(b.files, files)
	b.brokenLinks = broken
	styles, err := b.bundle("styles/reading.css", "reading", esbuild.FormatDefault)
	if err != nil {
		return err
	}
	script, err := b.bundle("src/guide.ts", "guide", esbuild.FormatIIFE)
	if err != nil {
		return err
	}
	b.files["manual/reading.css"], b.files["guide/guide.js"] = styles[0].Contents, script[0].Contents
	b.files[pages.Preview], err = os.ReadFile(filepath.Join(b.root, "docs", "screenshot.png"))
	return err
}

// drawFigure runs an experiment, and draws it as --plot does.
func drawFigure(text string) ([]byte, error) {
	t, err := task.New(link.Parse(text), task.Inputs{})
	if err != nil {
		return nil, err
	}
	t.Brief = true
	done, err := t.Do(context.Background(), nil)
	if err != nil {
		return nil, err
	}
	return figure.Draw(done, figure.SVG)
}
