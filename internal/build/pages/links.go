package pages

import (
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

// served is where `make run` serves the page, and so what the manual calls it.
const served = "http://127.0.0.1:8080"

// follow checks a link, sees that what it leads to is on the site, and gives its address there.
func (w *writer) follow(p *page, destination string) string {
	name, fragment, _ := strings.Cut(destination, "#")
	target := path.Join(path.Dir(p.source), name)
	switch {
	case strings.TrimSuffix(name, "/") == served:
		target = app
	case strings.Contains(name, ":"): // another site's
		return destination
	case name == "":
		target = p.source
	}

	content, err := w.content(target)
	switch {
	case err != nil:
	case target == app:
		_, err = new(experiment.Resolver).Parse(fragment)
	case path.Ext(target) != ".md":
		w.files[addressOf(target)] = content
	default:
		w.page(target)
		if anchor, _ := url.PathUnescape(fragment); fragment != "" { // a bad escape names no heading
			w.references = append(w.references, reference{p.source, target, anchor})
		}
	}
	if err != nil {
		w.fault(p.source, fmt.Errorf("the link to %s is broken: %w", destination, err))
	}
	return p.root() + addressOf(target) + strings.TrimPrefix(destination, name)
}

// content reads a file, or all the source of a Go package.
func (w *writer) content(name string) ([]byte, error) {
	files, _ := fs.Glob(w.sources, name+"/*.go") // a name that is a bad pattern is no folder's
	if len(files) == 0 {
		return fs.ReadFile(w.sources, name)
	}
	var all []byte
	for _, file := range files {
		source, err := fs.ReadFile(w.sources, file)
		if err != nil {
			return nil, err
		}
		if !strings.HasSuffix(file, "_test.go") {
			all = fmt.Appendf(all, "// ==== %s ====\n\n%s\n", file, source)
		}
	}
	return all, nil
}

var (
	codeOrLink = regexp.MustCompile(`(?s)<a .*?</a>|<code.*?</code>`)
	// wholeExperiment is a link of Fieldlab that starts with what is learned, as all of some code or in quotes.
	wholeExperiment = regexp.MustCompile(`(>#?|'|&quot;)((?:v=1&amp;)?(?:fn|formula|lesson)=[^\s<']*?)(</code>|'|&quot;)`)
	// placeholder stands for a value, as in fn=NAME.
	placeholder = regexp.MustCompile(`…|\.\.\.|=[A-Z]{2,}|=(&|$)`)
)

// linkExperiments makes the experiments in a page's code open.
func (w *writer) linkExperiments(p *page, body string) string {
	return codeOrLink.ReplaceAllStringFunc(body, func(element string) string {
		// A Go program may name learners of its own.
		if strings.HasPrefix(element, "<a ") || strings.HasPrefix(element, `<code class="language-go"`) {
			return element
		}
		return wholeExperiment.ReplaceAllStringFunc(element, func(match string) string {
			parts := wholeExperiment.FindStringSubmatch(match)
			text := html.UnescapeString(parts[2])
			if placeholder.MatchString(text) {
				return match
			}
			if _, err := new(experiment.Resolver).Parse(text); err != nil {
				// A single pair may be a part of a link that needs others.
				if len(link.Parse(text)) > 1 {
					w.fault(p.source, fmt.Errorf("%s does not open: %w", text, err))
				}
				return match
			}
			return fmt.Sprintf(`%s<a href="%s#%s">%s</a>%s`, parts[1], p.root(), html.EscapeString(link.Parse(text).String()), parts[2], parts[3])
		})
	})
}
