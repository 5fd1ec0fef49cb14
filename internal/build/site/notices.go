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
	const format = `{{with .Module}}{{if not .Main}}{{$.ImportPath}} {{.Path}} {{.Version}}={{.Dir}}{{end}}{{end}}`
	listed, err := b.goTool(append([]string{"list", "-deps", "-f", format}, commands...)...)
	if err != nil {
		return nil, err
	}
	modules := map[string][]string{"Go=" + goLicence: nil} // the further files that each one's packages need
	for line := range strings.Lines(listed) {
		if pack, module, found := strings.Cut(strings.TrimSpace(line), " "); found {
			modules[module] = append(modules[module], furtherLicences[pack]...)
		}
	}
	var text strings.Builder
	text.WriteString("Fieldlab bundles the following software, under these licences.\n")
	if strings.Contains(listed, freeType) {
		text.WriteString("It is based in part on the work of the FreeType Team (www.freetype.org).\n")
	}
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		name, dir, _ := strings.Cut(module, "=")
		licence, err := readLicence(dir, modules[module])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&text, "\n==== %s ====\n%s", name, licence)
	}
	return []byte(text.String()), nil
}

const freeType = "github.com/golang/freetype/raster"

// furtherLicences are the files, within its module, that cover a package beyond the module's own licence.
var furtherLicences = map[string][]string{
	freeType: {"licenses/ftl.txt"},
	"golang.org/x/image/font/gofont/goregular":   {"font/gofont/ttfs/README"},
	"gonum.org/v1/gonum/mathext/internal/cephes": {"THIRD_PARTY_LICENSES/Cephes-LICENSE", "THIRD_PARTY_LICENSES/Boost-LICENSE"},
}

func readLicence(dir string, further []string) (string, error) {
	paths, _ := filepath.Glob(filepath.Join(dir, "LICEN[CS]E*"))
	if len(paths) == 0 {
		return "", fmt.Errorf("no licence was found in %s", dir)
	}
	for _, name := range further {
		paths = append(paths, filepath.Join(dir, name))
	}
	notices, _ := filepath.Glob(filepath.Join(dir, "NOTICE*"))
	var text strings.Builder
	for _, path := range append(paths, notices...) {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "\n%s", strings.ToValidUTF8(string(content), "©")) // FreeType's has that sign in Latin-1
	}
	return text.String(), nil
}
