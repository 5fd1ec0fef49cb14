package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const noticesName = "NOTICES.txt"

func (b *builder) notices() (err error) {
	b.files[noticesName], err = b.licences(slices.Collect(maps.Values(programs))...)
	return err
}

// licences gathers that of Go, and of every module that some commands link.
func (b *builder) licences(commands ...string) ([]byte, error) {
	// Debian's GOROOT has no licence. The Go project's own modules carry the same text.
	goLicence, err := b.goTool("list", "-m", "-f", "{{.Dir}}", "golang.org/x/text")
	if err != nil {
		return nil, err
	}
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}={{.Dir}}{{end}}{{end}}`
	listed, err := b.goTool(append([]string{"list", "-deps", "-f", format}, commands...)...)
	if err != nil {
		return nil, err
	}
	modules := strings.Split(listed, "\n")
	slices.Sort(modules)
	var text strings.Builder
	text.WriteString("Fieldlab bundles the following software, under these licences.\n")
	for _, module := range append([]string{"Go=" + goLicence}, slices.Compact(modules)...) {
		name, dir, found := strings.Cut(module, "=")
		if !found {
			continue
		}
		licence, err := readLicence(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&text, "\n==== %s ====\n\n%s", name, licence)
	}
	return []byte(text.String()), nil
}

func readLicence(dir string) (string, error) {
	licences, _ := filepath.Glob(filepath.Join(dir, "LICEN[CS]E*"))
	if len(licences) == 0 {
		return "", fmt.Errorf("no licence was found in %s", dir)
	}
	notices, _ := filepath.Glob(filepath.Join(dir, "NOTICE*"))
	freeType, _ := filepath.Glob(filepath.Join(dir, "licenses", "ftl.txt")) // to which its LICENSE only points
	var text strings.Builder
	for _, path := range slices.Concat(licences, freeType, notices) {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		text.Write(content)
	}
	return text.String(), nil
}
