package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Build leaves a site that any static host serves in root's web folder.
func Build(root string, tidy bool) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	b := builder{root: root, env: []string{"GOOS=js", "GOARCH=wasm"}, tidy: tidy, files: map[string][]byte{}}
	for _, step := range []func() error{b.programs, b.runtime, b.notices, b.record, b.boot, b.shell, b.oneFile, b.module, b.reading, b.write} {
		if err := step(); err != nil {
			return err
		}
	}
	return b.brokenLinks
}

func copyFolder(to, from, name string) error {
	return os.CopyFS(filepath.Join(to, name), os.DirFS(filepath.Join(from, name)))
}

func copyFile(to, from, name string) error {
	content, err := os.ReadFile(filepath.Join(from, name))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(to, name), content, 0o644)
}

// builder gathers the site's files, by their paths within web/.
type builder struct {
	root string
	// env tells the go command what to build for.
	env []string
	// tidy passes the programs through wasmtidy.
	tidy  bool
	files map[string][]byte
	// brokenLinks fails the build only at its end, so that the page can be tried while its manual is being written.
	brokenLinks error
}

func (b *builder) web(name string) string {
	return filepath.Join(b.root, "web", filepath.FromSlash(name))
}

// goTool runs the go command, and gives what it prints.
func (b *builder) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = b.root, append(os.Environ(), b.env...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

// runtime copies Go's own script for WebAssembly, so that it always fits the
// programs. The shell bundles it.
func (b *builder) runtime() error {
	goroot, err := b.goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	return copyFile(b.web(""), filepath.Join(goroot, "lib", "wasm"), "wasm_exec.js")
}

func (b *builder) write() error {
	for _, folder := range append(readingFolders, "build") {
		if err := os.RemoveAll(b.web(folder)); err != nil {
			return err
		}
	}
	for name, content := range b.files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(b.web(name)), 0o755), os.WriteFile(b.web(name), content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
