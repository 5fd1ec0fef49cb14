package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const oneFileName = "fieldlab.html"

var (
	bootLink   = regexp.MustCompile(`<script src="build/boot.js"></script>`)
	styleLink  = regexp.MustCompile(`<link rel="stylesheet"[^>]*>`)
	scriptLink = regexp.MustCompile(`<script type="module"[^>]*></script>`)
)

// oneFile folds the site into a page that needs no server. web/src/host/onefile.ts
// reads what it carries, and offline.ts fills in the empty parts.
func (b *builder) oneFile() error {
	page, err := os.ReadFile(b.web("index.html"))
	if err != nil {
		return err
	}
	script, err := b.bundle("src/main.ts", "app", esbuild.FormatIIFE)
	if err != nil {
		return err
	}
	var body strings.Builder
	for _, part := range [][2]string{
		{"link", ""}, {"index", ""}, {"files", ""},
		{"notices", string(b.files[noticesName])},
		{"script", string(b.files["build/worker.js"])},
		{"worker", base64.StdEncoding.EncodeToString(b.files[programPath("worker")])},
		{"view", base64.StdEncoding.EncodeToString(b.files[programPath("view")])},
	} {
		if strings.Contains(part[1], "</script") || strings.Contains(part[1], "<!--") {
			return fmt.Errorf("the %s cannot stand in a script element", part[0])
		}
		fmt.Fprintf(&body, "<script type=\"text/plain\" id=\"carried-%s\">%s</script>\n", part[0], part[1])
	}
	fmt.Fprintf(&body, "<script>%s</script>", script[0].Contents)
	if !bootLink.Match(page) || !styleLink.Match(page) || !scriptLink.Match(page) {
		return errors.New("index.html lacks its stylesheet or a script")
	}
	page = bootLink.ReplaceAllLiteral(page, fmt.Appendf(nil, "<script>%s</script>", b.files[bootPath]))
	page = styleLink.ReplaceAllLiteral(page, fmt.Appendf(nil, "<style>%s</style>", b.files["build/app.css"]))
	b.files[oneFileName] = scriptLink.ReplaceAllLiteral(page, []byte(body.String()))
	return nil
}
