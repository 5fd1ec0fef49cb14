package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"fieldlab/internal/build/pages"
)

// Dist copies a built site to dist/site, and the one file and the module to dist itself.
// The address is where the site will be published, or empty.
func Dist(root, dist, address string) error {
	web, site := filepath.Join(root, "web"), filepath.Join(dist, "site")
	return errors.Join(
		copySite(root, site), addressPreview(site, address),
		copyFile(dist, web, oneFileName), copyFile(dist, web, moduleName), copyFile(dist, web, moduleTypesName),
	)
}

var previewTag = regexp.MustCompile(`property="og:image" content="[^"]*"`)

// addressPreview gives the preview's picture its whole address, without which most chat programs show none.
func addressPreview(site, address string) error {
	if address == "" {
		return nil
	}
	tag := fmt.Appendf(nil, `property="og:image" content="%s/%s"`, html.EscapeString(strings.TrimSuffix(address, "/")), pages.Preview)
	return filepath.WalkDir(site, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		page, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, previewTag.ReplaceAllLiteral(page, tag), 0o644)
	})
}

// copySite leaves out the sources that lie in web beside what was built.
//
// Scripts, styles and programs go in a folder that is named for their content,
// so that no cache can join an old script to a new program.
func copySite(root, site string) error {
	web := filepath.Join(root, "web")
	build := os.DirFS(filepath.Join(web, "build"))
	name, err := fingerprint(build)
	if err != nil {
		return err
	}
	page, err := os.ReadFile(filepath.Join(web, "index.html"))
	if err != nil {
		return err
	}
	if err := os.RemoveAll(site); err != nil {
		return err
	}
	return errors.Join(
		os.CopyFS(filepath.Join(site, "build", name), build),
		os.WriteFile(filepath.Join(site, "index.html"), bytes.ReplaceAll(page, []byte(`="build/`), []byte(`="build/`+name+"/")), 0o644),
		copyFolder(site, web, "guide"), copyFolder(site, web, "manual"), copyFile(site, web, pages.Preview),
		copyFile(site, web, noticesName), copyFile(site, web, oneFileName),
		copyFile(site, web, moduleName), copyFile(site, web, moduleTypesName), copyFile(site, web, moduleExampleName),
	)
}

func fingerprint(folder fs.FS) (string, error) {
	sum := sha256.New()
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		sum.Write(fmt.Appendf(content, "%s %d", name, len(content)))
		return err
	})
	return fmt.Sprintf("%.5x", sum.Sum(nil)), err
}
