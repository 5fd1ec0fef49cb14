package pages

import (
	"bytes"
	"fmt"
	"html/template"
	"strings"

	"github.com/yuin/goldmark/ast"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

// A figure is a paragraph that starts with an image of a lesson, with any changes to the lesson's link.
// The rest is its caption, in which a link may offer a further change:
//
//	![What it shows](figure:lesson=local&panels=surface) The caption. [Wider fields](try:a.radius=0.15)
const figureScheme, tryScheme = "figure:", "try:"

func isFigure(block ast.Node) bool {
	image, ok := block.FirstChild().(*ast.Image)
	return ok && bytes.HasPrefix(image.Destination, []byte(figureScheme))
}

// figure puts a figure's HTML in the place of its paragraph.
func (w *writer) figure(p *page, paragraph ast.Node, source []byte) error {
	image := paragraph.FirstChild().(*ast.Image)
	changes := link.Parse(strings.TrimPrefix(string(image.Destination), figureScheme))
	lesson, err := new(experiment.Resolver).Parse("lesson=" + changes.Get("lesson"))
	if err != nil {
		return err
	}
	shown, err := edit.With(lesson, changes...)
	if err != nil {
		return err
	}
	p.figures++
	name := fmt.Sprintf("figure-%d", p.figures)
	drawn, err := w.draw(shown.Link.String())
	if err != nil {
		return err
	}
	still, err := newStill(drawn)
	if err != nil {
		return err
	}
	w.files["guide/"+name+".svg"], w.files["guide/"+name+"-dark.svg"] = still.light, still.dark

	// In a frame the caption stands for the lesson's text. The full page has all its pictures and controls.
	inFrame := func(e *experiment.Experiment) string { return e.Link.Without("lesson").With("embed", "1").String() }
	inFull := func(e *experiment.Experiment) string {
		return p.root() + "#" + e.Link.Without("lesson", "panels", "controls").String()
	}
	var caption bytes.Buffer
	paragraph.RemoveChild(paragraph, image)
	for node := range children(paragraph) {
		if offer, ok := node.(*ast.Link); ok && bytes.HasPrefix(offer.Destination, []byte(tryScheme)) {
			changed, err := edit.With(shown, link.Parse(string(offer.Destination[len(tryScheme):]))...)
			if err != nil {
				return err
			}
			offer.Destination = []byte(inFull(changed))
			offer.SetAttributeString("data-link", inFrame(changed))
		} else {
			w.visit(p, node, source)
		}
		if err := markdown.Renderer().Render(&caption, source, node); err != nil {
			return err
		}
	}
	var text bytes.Buffer
	err = pageTemplate.ExecuteTemplate(&text, "figure", map[string]any{
		"Name": name, "First": p.figures == 1, "Shows": wordsOf(image, source), "Width": still.width, "Height": still.height,
		"Frame": inFrame(shown), "Full": inFull(shown), "Caption": template.HTML(caption.String()), "Shape": string(image.Title), "Samples": shown.Samples(),
	})
	html := ast.NewString(text.Bytes())
	html.SetCode(true) // so that it is written as it is
	paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, html)
	return err
}
