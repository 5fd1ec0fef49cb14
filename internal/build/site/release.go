package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Release writes an archive for a system, such as linux/amd64. It holds one folder:
// the command, the built site beside it, where `fieldlab serve` looks, and the manual.
func Release(root, out, system string) error {
	goos, goarch, _ := strings.Cut(system, "/")
	stage, err := os.MkdirTemp("", "fieldlab-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	name := fmt.Sprintf("fieldlab-%s-%s", strings.Replace(goos, "darwin", "macos", 1), goarch)
	folder := filepath.Join(stage, name)

	if err := buildCommand(root, folder, system); err != nil {
		return err
	}
	if err = errors.Join(
		copySite(root, filepath.Join(folder, "site")), copyFile(folder, root, "README.md"), copyFile(folder, root, "CHANGELOG.md"),
		copyFolder(folder, root, "docs"), copyFolder(folder, root, "examples"), os.MkdirAll(out, 0o755),
	); err != nil {
		return err
	}

	pack, extension := packTar, ".tar.gz"
	if goos == "windows" {
		pack, extension = packZip, ".zip"
	}
	archive, err := os.Create(filepath.Join(out, name+extension))
	if err != nil {
		return err
	}
	return errors.Join(pack(archive, os.DirFS(stage)), archive.Close())
}

// buildCommand writes a system's command into a folder, with the notices of what it holds.
func buildCommand(root, folder, system string) error {
	// Without cgo the command needs no library of the system's.
	goos, goarch, _ := strings.Cut(system, "/")
	b := builder{root: root, env: []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}}
	const command = "./cmd/fieldlab"
	if _, err := b.goTool("build", "-buildvcs=auto", "-ldflags=-s -w", "-o", folder+string(filepath.Separator), command); err != nil {
		return err
	}
	licences, err := b.licences(command)
	return errors.Join(err, os.WriteFile(filepath.Join(folder, noticesName), licences, 0o644))
}

func packTar(w io.Writer, files fs.FS) error {
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	return errors.Join(archive.AddFS(files), archive.Close(), zipped.Close())
}

func packZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}
