package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// platformTags are Python's names for the systems. The command needs no C library, so it suits any Linux.
var platformTags = map[string]string{
	"linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64", "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
	"darwin/amd64": "macosx_12_0_x86_64", "darwin/arm64": "macosx_12_0_arm64", "windows/amd64": "win_amd64", "windows/arm64": "win_arm64",
}

// Wheel writes the Python package for a system, with the command and the one-file page inside.
func Wheel(root, out, system string) error {
	platform := platformTags[system]
	if platform == "" {
		return fmt.Errorf("there is no wheel for %s", system)
	}
	stage, err := os.MkdirTemp("", "fieldlab-wheel")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := buildCommand(root, filepath.Join(stage, "bin"), system); err != nil {
		return err
	}
	version := pythonVersion(root)
	info, files := "fieldlab-"+version+".dist-info/", map[string][]byte{}
	for pattern, folder := range map[string]string{
		filepath.Join(root, "python/fieldlab/*.*"): "fieldlab/", filepath.Join(root, "web", oneFileName): "fieldlab/",
		filepath.Join(stage, "bin/*"): "fieldlab/bin/", filepath.Join(root, "python/METADATA"): info,
	} {
		paths, _ := filepath.Glob(pattern) // a bad pattern finds nothing
		if paths == nil {
			return fmt.Errorf("%s is missing: build the page first", pattern)
		}
		for _, path := range paths {
			if files[folder+filepath.Base(path)], err = os.ReadFile(path); err != nil {
				return err
			}
		}
	}
	files[info+"METADATA"] = bytes.Replace(files[info+"METADATA"], []byte("VERSION"), []byte(version), 1)
	files[info+"WHEEL"] = []byte("Wheel-Version: 1.0\nGenerator: fieldlab\nRoot-Is-Purelib: false\nTag: py3-none-" + strings.ReplaceAll(platform, ".", "\nTag: py3-none-") + "\n")
	wheel, err := packWheel(files, info+"RECORD")
	if err = errors.Join(err, os.MkdirAll(out, 0o755)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, "fieldlab-"+version+"-py3-none-"+platform+".whl"), wheel, 0o644)
}

// packWheel zips the files, and then their record.
func packWheel(files map[string][]byte, recordName string) ([]byte, error) {
	var wheel bytes.Buffer
	archive, record := zip.NewWriter(&wheel), recordName+",,\n"
	add := func(name string, content []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		if header.SetMode(0o644); strings.HasPrefix(name, "fieldlab/bin/fieldlab") {
			header.SetMode(0o755)
		}
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash := sha256.Sum256(files[name])
		record += fmt.Sprintf("%s,sha256=%s,%d\n", name, base64.RawURLEncoding.EncodeToString(hash[:]), len(files[name]))
		if err := add(name, files[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(add(recordName, []byte(record)), archive.Close())
	return wheel.Bytes(), err
}

// pythonVersion spells the commit's tag, such as v1.2.0-rc.1, as Python does. Any other commit is version 0.0.0.
func pythonVersion(root string) string {
	tag, _ := exec.Command("git", "-C", root, "describe", "--tags", "--exact-match").Output()
	match := regexp.MustCompile(`^v(\d+\.\d+\.\d+)(?:-(rc)\.?(\d+))?\s*$`).FindStringSubmatch(string(tag))
	if match == nil {
		return "0.0.0"
	}
	return strings.Join(match[1:], "")
}
