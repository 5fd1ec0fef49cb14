// Package share writes the ways of passing an experiment on: its address, a QR
// code, and snippets for pages and slides.
package share

import (
	"fmt"
	"html"
	"strings"

	qr "github.com/piglig/go-qr"

	"fieldlab/internal/lab/link"
)

// Handouts holds the ways of sharing one experiment.
type Handouts struct {
	// URL opens the whole page, and EmbedURL the embed.
	URL      string `json:"url"`
	EmbedURL string `json:"embedURL"`
	// QR draws the code of URL as an SVG path, on a square of QRSize with its
	// quiet zone. Both are empty if the address is too long for a code.
	QR     string `json:"qr"`
	QRSize int    `json:"qrSize"`
	// Warnings say where the address is too long to be of use.
	Warnings []string `json:"warnings"`
	IFrame   string   `json:"iframe"`
	Reveal   string   `json:"reveal"`
	Quarto   string   `json:"quarto"`
}

// Write shares a link from the page at base. The embed has its own pairs too.
func Write(base string, pairs, embed link.Pairs) Handouts {
	embedded := pairs.With("embed", "1")
	for _, pair := range embed {
		embedded = embedded.With(pair.Key, pair.Value)
	}
	w := Handouts{URL: base + "#" + pairs.String(), EmbedURL: base + "#" + embedded.String()}
	w.QR, w.QRSize = code(w.URL)
	w.Warnings = warnings(len(w.URL), w.QRSize)
	frame := func(attributes string, pairs link.Pairs) string {
		return fmt.Sprintf(`<iframe %s="%s" title="Fieldlab" allow="clipboard-write" style="border:0"></iframe>`, attributes, html.EscapeString(base+"#"+pairs.String()))
	}
	w.IFrame = frame(`width="960" height="540" loading="lazy" src`, embedded)
	// A preloaded slide must not start before it is shown.
	waiting := embedded
	if pairs.Get("play") != "0" {
		waiting = embedded.With("play", "slide")
	}
	w.Reveal = "<section>\n  " + frame(`class="r-stretch" data-preload data-src`, waiting) + "\n</section>"
	w.Quarto = "```{=html}\n" + frame(`width="100%" height="540" data-external="1" data-preload data-src`, waiting) + "\n```"
	return w
}

func warnings(length, codeSize int) []string {
	// A code of 105 squares, with its quiet zone, holds 858 characters.
	const scannable, pastable = 105, 2000
	found := []string{}
	switch {
	case codeSize == 0:
		found = append(found, "This link is too long for a QR code.")
	case codeSize > scannable:
		found = append(found, "This link makes a dense QR code. A phone will read it only enlarged and from close by, not across a room.")
	}
	if length > pastable {
		found = append(found, fmt.Sprintf("This link has %d characters, and chat and office programs may cut it at about %d. "+
			"Export ▸ Download for offline use carries the same experiment in a file.", length, pastable))
	}
	return found
}

func code(text string) (path string, size int) {
	const quietZone = 4
	c, err := qr.EncodeText(text, qr.Low)
	if err != nil {
		return "", 0
	}
	var b strings.Builder
	for y := range c.Size() {
		for x := range c.Size() {
			if c.Module(x, y) {
				fmt.Fprintf(&b, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	return b.String(), c.Size() + 2*quietZone
}
