// Package pages turns Markdown into the site's pages for reading: the manual, from README.md and docs/,
// and the article, from web/guide.md. Every link is followed, and a broken one is an error.
package pages

import (
	"bytes"
	_ "embed" // for the template
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	readme  = "README.md"
	article = "web/guide.md"
	// app is Fieldlab itself. What follows # in a link to it is an experiment.
	app = "web/index.html"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("").Parse(pageText))

// Preview is the path within the site of the picture that goes with a pasted link.
const Preview = "preview.png"

// icon finds Fieldlab's own, which the pages share.
var icon = regexp.MustCompile(`<link rel="icon"[^>]*>`)

// page is one Markdown file.
type page struct {
	source         string
	Title, Summary string
	Body           template.HTML
	anchors        []string
	// figures counts the article's.
	figures int
}

// reference is a link to a heading, which can be checked only when all pages have been read.
type reference struct{ from, to, anchor string }

type writer struct {
	sources fs.FS
	draw    func(link string) ([]byte, error)
	// files are the site's, by their paths within it.
	files      map[string][]byte
	pages      []*page
	references []reference
	faults     []error
}

// Write gives a checkout's pages and all that they link to, by their paths within the site.
// It needs draw to give the SVG that --plot draws of a link. An error lists all that is broken, and comes with the rest.
func Write(checkout fs.FS, draw func(link string) ([]byte, error)) (map[string][]byte, error) {
	w := &writer{sources: checkout, draw: draw, files: map[string][]byte{}}
	w.page(readme)
	w.page(article)
	for _, pattern := range []string{"docs/*.md", "docs/*/*.md"} {
		sources, _ := fs.Glob(checkout, pattern) // the patterns are good
		for _, source := range sources {
			w.page(source)
		}
	}
	for i := 0; i < len(w.pages); i++ { // reading a page may add others
		w.fault(w.pages[i].source, w.read(w.pages[i]))
	}
	for _, r := range w.references {
		if !slices.Contains(w.page(r.to).anchors, r.anchor) {
			w.fault(r.from, fmt.Errorf("%s has no heading #%s", r.to, r.anchor))
		}
	}
	for _, p := range w.pages {
		w.fault(p.source, w.layOut(p))
	}
	return w.files, errors.Join(w.faults...)
}

func (w *writer) fault(source string, err error) {
	if err != nil {
		w.faults = append(w.faults, fmt.Errorf("%s: %w", source, err))
	}
}

// page finds a source's page, or adds it.
func (w *writer) page(source string) *page {
	if i := slices.IndexFunc(w.pages, func(p *page) bool { return p.source == source }); i >= 0 {
		return w.pages[i]
	}
	w.pages = append(w.pages, &page{source: source})
	return w.pages[len(w.pages)-1]
}

// addressOf gives the path within the site of a file of the checkout.
func addressOf(source string) string {
	name := strings.TrimPrefix(source, "docs/")
	switch extension := path.Ext(name); {
	case source == app:
		return ""
	case source == readme:
		return "manual/index.html"
	case source == article:
		return "guide/index.html"
	case extension == ".md":
		return "manual/" + strings.ToLower(strings.TrimSuffix(name, extension)) + ".html"
	case slices.Contains([]string{".png", ".gif", ".svg"}, extension):
		return "manual/" + name
	}
	// Source code is to be read, whatever a host or a browser would make of its type.
	return "manual/" + name + ".txt"
}

// root is the way from a page to the top of the site.
func (p *page) root() string { return strings.Repeat("../", strings.Count(addressOf(p.source), "/")) }

func (w *writer) layOut(p *page) error {
	type entry struct {
		Title, Address string
		Current        bool
	}
	var contents []entry
	for _, other := range w.inReadingOrder() {
		contents = append(contents, entry{other.Title, p.root() + addressOf(other.source), other == p})
	}
	appPage, err := fs.ReadFile(w.sources, app)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = pageTemplate.Execute(&text, map[string]any{
		"Page": p, "Root": p.root(), "Article": p.source == article, "Contents": contents,
		"Preview": p.root() + Preview, "Icon": template.HTML(icon.Find(appPage)),
	})
	w.files[addressOf(p.source)] = text.Bytes()
	return err
}

// inReadingOrder lists the manual's pages as the README's closing table does.
func (w *writer) inReadingOrder() []*page {
	place := func(p *page) int {
		if at := strings.LastIndex(string(w.page(readme).Body), addressOf(p.source)+`"`); at >= 0 {
			return at
		}
		return len(w.page(readme).Body)
	}
	manual := slices.DeleteFunc(slices.Clone(w.pages), func(p *page) bool { return p.source == article || p.source == readme })
	slices.SortStableFunc(manual, func(a, b *page) int { return place(a) - place(b) })
	return manual
}
