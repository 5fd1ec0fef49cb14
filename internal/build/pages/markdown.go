package pages

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
)

// Tables are aligned by attributes, because a host's content security policy may forbid inline styles.
// The sources are the project's own, so they may hold HTML, as the article's formulas do.
var markdown = goldmark.New(
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
	goldmark.WithRendererOptions(html.WithUnsafe()),
)

// scrolling lets the keyboard reach what may be wider than the column.
var scrolling = strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<table tabindex="0">`, "<th></th>", "<td></td>")

func (w *writer) read(p *page) error {
	source, err := fs.ReadFile(w.sources, p.source)
	if err != nil {
		return err
	}
	document := markdown.Parser().Parse(text.NewReader(source))
	for block := range children(document) {
		if isFigure(block) {
			w.fault(p.source, w.figure(p, block, source))
		}
	}
	err = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			w.visit(p, node, source)
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		return err
	}
	var body bytes.Buffer
	err = markdown.Renderer().Render(&body, source, document)
	p.Body = template.HTML(w.linkExperiments(p, scrolling.Replace(body.String())))
	return err
}

func (w *writer) visit(p *page, node ast.Node, source []byte) {
	switch node := node.(type) {
	case *ast.Link:
		node.Destination = []byte(w.follow(p, string(node.Destination)))
	case *ast.Image:
		node.Destination = []byte(w.follow(p, string(node.Destination)))
		node.SetAttributeString("loading", "lazy")
	case *ast.Heading:
		if p.Title == "" {
			p.Title = wordsOf(node, source)
		}
		node.SetAttributeString("id", p.addAnchor(wordsOf(node, source)))
	case *ast.Paragraph:
		if p.Summary == "" {
			p.Summary = wordsOf(node, source)
		}
	}
}

// children visits a node's children, any of which may be replaced meanwhile.
func children(parent ast.Node) func(yield func(ast.Node) bool) {
	var all []ast.Node
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		all = append(all, child)
	}
	return slices.Values(all)
}

// wordsOf gives a node's text without its markup.
func wordsOf(node ast.Node, source []byte) (words string) {
	if leaf, ok := node.(*ast.Text); ok {
		if words = string(leaf.Value(source)); leaf.SoftLineBreak() {
			words += " "
		}
	}
	for child := range children(node) {
		words += wordsOf(child, source)
	}
	return words
}

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

// addAnchor spells a heading's anchor as GitHub does, so that one link serves there and here.
func (p *page) addAnchor(heading string) string {
	name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := name
	for repeat := 1; slices.Contains(p.anchors, anchor); repeat++ {
		anchor = fmt.Sprintf("%s-%d", name, repeat)
	}
	p.anchors = append(p.anchors, anchor)
	return anchor
}
