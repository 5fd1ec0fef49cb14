package share

import (
	"fmt"
	"html"
	"image"
	"image/color"
	"image/draw"
	"regexp"
	"slices"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"

	"fieldlab/internal/lab/link"
)

const base = "https://example.org/lab/"

var source = regexp.MustCompile(`src="([^"]*)"`)

// opened gives the pairs that a snippet's frame opens.
func opened(snippet string) link.Pairs {
	return link.Parse(html.UnescapeString(source.FindStringSubmatch(snippet)[1]))
}

func TestSnippetsCarryTheLinkAsText(t *testing.T) {
	const name = "\"><img src=x onerror=alert(1)> &amp; ```"
	w := Write(base, link.Pairs{{Key: "output", Value: name}, {Key: "formula", Value: "x+y"}}, link.Parse("panels=map"))
	if whole := link.Parse(w.URL); whole.Get("output") != name || whole.Get("embed")+whole.Get("panels") != "" {
		t.Error("the page's link is", w.URL)
	}
	for _, snippet := range []string{w.IFrame, w.Reveal, w.Quarto} {
		p := opened(snippet)
		if strings.Contains(snippet, "<img") || p.Get("output") != name || p.Get("formula") != "x+y" || p.Get("embed") != "1" || p.Get("panels") != "map" {
			t.Error("a snippet is", snippet)
		}
	}
}

func TestASlideWaitsUnlessTheLinkSaysOtherwise(t *testing.T) {
	for pairs, want := range map[string]string{"fn=sine": "slide", "play=0": "0", "at=5": "slide", "play=1": "slide"} {
		w := Write(base, link.Parse(pairs), nil)
		for _, snippet := range []string{w.Reveal, w.Quarto} {
			if got := opened(snippet).Get("play"); got != want || !strings.Contains(snippet, "data-src") {
				t.Errorf("with %s, the frame should load late and have play=%s: %s", pairs, want, snippet)
			}
		}
	}
}

func TestTheCodeReadsBack(t *testing.T) {
	const scale = 6
	w := Write(base, link.Parse("v=1&fn=sine&a=xcsf&a.pop=300"), nil)
	img := image.NewGray(image.Rect(0, 0, scale*w.QRSize, scale*w.QRSize))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	for _, square := range strings.Split(w.QR, "M")[1:] {
		var x, y int
		if _, err := fmt.Sscanf(square, "%d %dh1v1h-1z", &x, &y); err != nil {
			t.Fatal(square, err)
		}
		draw.Draw(img, image.Rect(scale*x, scale*y, scale*(x+1), scale*(y+1)), image.NewUniform(color.Black), image.Point{}, draw.Src)
	}
	if text, err := qr.Decode(img); err != nil || text != w.URL {
		t.Errorf("the code reads %q: %v", text, err)
	}
	if long := Write(base, link.Pairs{{Key: "data", Value: strings.Repeat("a", 4000)}}, nil); long.QR != "" || long.IFrame == "" {
		t.Error("a link too long for a code should have snippets only")
	}
}

func TestALongLinkIsWarnedOf(t *testing.T) {
	for length, want := range map[int][]string{858: nil, 859: {"dense"}, 2001: {"dense", "2001 characters"}, 4000: {"too long", "office"}} {
		got := Write(base, link.Pairs{{Key: "data", Value: strings.Repeat("a", length-len(base+"#data="))}}, nil).Warnings
		if !slices.EqualFunc(got, want, strings.Contains) {
			t.Errorf("%d characters give the warnings %q", length, got)
		}
	}
}
