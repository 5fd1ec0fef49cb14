package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fieldlab/internal/build/ebitentrim"
	"fieldlab/internal/build/wasmtidy"
)

// programs are the Go commands that run in the browser, by the shell's names for them.
var programs = map[string]string{"worker": "./cmd/worker", "view": "./cmd/wasm"}

// inlined are the packages whose speed matters. The others are compiled without
// inlining, which makes them a tenth smaller.
var inlined = []string{
	"runtime", "internal/...", "math/...", "cmp", "slices", "sync/...", "encoding/binary",
	"./sim/...", "./internal/kit/vector", "./internal/kit/portable", "./internal/problem", "./internal/problem/target",
	"./internal/lab/run", "./internal/lab/model", "./internal/lab/source", "./internal/lab/measure",
	"./internal/report/observe", "./internal/picture/snapshot", "./internal/picture/palette", "./internal/picture/chart", "./render", "image",
	"github.com/hajimehoshi/ebiten/v2", "github.com/hajimehoshi/ebiten/v2/internal/graphicscommand",
}

func programPath(name string) string { return "build/" + name + ".wasm.gz" }

// programs compiles and gzips them. Some hosts compress nothing, so the page
// unzips them itself.
func (b *builder) programs() error {
	kept := filepath.Join(b.root, "bin", "wasm")
	modfile, err := b.trimEbiten(kept)
	if err != nil {
		return err
	}
	for name, command := range programs {
		wasm := filepath.Join(kept, name+".wasm")
		args := []string{"build", "-modfile", modfile, "-trimpath", "-ldflags=-s -w", "-o", wasm, "-gcflags=all=-l"}
		for _, pattern := range inlined {
			args = append(args, "-gcflags="+pattern+"=")
		}
		if _, err := b.goTool(append(args, command)...); err != nil {
			return err
		}
		zipped, err := b.compress(wasm)
		if err != nil {
			return err
		}
		b.files[programPath(name)] = zipped
	}
	return nil
}

// trimEbiten writes a smaller Ebiten into a folder, and gives the go.mod that builds with it.
func (b *builder) trimEbiten(folder string) (modfile string, err error) {
	const format = `{{with .Module}}{{if eq .Path "` + ebitentrim.Module + `"}}` +
		`{{range $.GoFiles}}{{$.ImportPath}}/{{.}} {{end}}{{range $.EmbedFiles}}{{$.ImportPath}}/{{.}} {{end}}{{end}}{{end}}`
	files, err := b.goTool("list", "-deps", "-f", format, programs["view"])
	if err != nil {
		return "", err
	}
	from, err := b.goTool("list", "-m", "-f", "{{.Dir}}", ebitentrim.Module)
	if err != nil {
		return "", err
	}
	if err := ebitentrim.Write(filepath.Join(folder, "ebiten"), from, strings.Fields(strings.ReplaceAll(files, ebitentrim.Module+"/", ""))); err != nil {
		return "", err
	}
	modfile = filepath.Join(folder, "go.mod")
	if err := errors.Join(copyFile(folder, b.root, "go.mod"), copyFile(folder, b.root, "go.sum")); err != nil {
		return "", err
	}
	_, err = b.goTool("mod", "edit", "-replace", ebitentrim.Module+"=./bin/wasm/ebiten", modfile)
	return modfile, err
}

// compress tidies and gzips a program. That takes seconds, so the result is kept beside it,
// and used again while it still unzips to the same bytes.
func (b *builder) compress(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if b.tidy {
		if content, err = wasmtidy.Tidy(content); err != nil {
			return nil, fmt.Errorf("%w; make WASMTIDY=false builds without this step", err)
		}
	}
	if old, err := os.ReadFile(path + ".gz"); err == nil && unzipsTo(old, content) {
		return old, nil
	}
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression) // the level is valid
	_, err = w.Write(content)
	if err = errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	return zipped.Bytes(), os.WriteFile(path+".gz", zipped.Bytes(), 0o644)
}

func unzipsTo(zipped, content []byte) bool {
	r, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return false
	}
	var unzipped bytes.Buffer
	_, err = unzipped.ReadFrom(r)
	return err == nil && bytes.Equal(unzipped.Bytes(), content)
}
