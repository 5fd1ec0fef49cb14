package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/picture/chart"
	"fieldlab/internal/picture/snapshot"
)

func drawn(t *testing.T, text string, format Format) []byte {
	t.Helper()
	job, err := task.New(link.Parse(text), task.Inputs{})
	if err != nil {
		t.Fatal(err)
	}
	done, err := job.Do(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	file, err := Draw(done, format)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// lettersOf gives the text that an SVG file shows.
func lettersOf(t *testing.T, file []byte) (letters string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(file)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return letters
		} else if err != nil {
			t.Fatal(err)
		}
		if text, isText := token.(xml.CharData); isText {
			letters += string(text)
		}
	}
}

func TestEachKindOfExperimentIsDrawn(t *testing.T) {
	hostile, _ := link.Pack([]byte("<img src=x>,b,y\n1,2,3\n2,1,5\n4,7,1\n3,3,3\n9,1,2\n"))
	for text, want := range map[string]string{
		"samples=300&runs=2&a=xcsf&b=lwpr&c=split":                                   "± 1 s.d. over 2 runs",
		"samples=300&a=lwpr&sweep=a.radius:0.1,0.2":                                  "Test error as a.radius varies",
		"samples=300&fn=ridge10&a=lwpr":                                              "Mean projections",
		"samples=300&fn=step&a=fixed&b=xcsf":                                         "Fixed: 3 classifiers",
		"samples=300&fn=sinusoid&a=fixed&a.update=lms&a.step=9":                      "diverged at sample",
		"samples=50&panels=none":                                                     "Number of fields",
		"fn=car&samples=100&a=lwpr&action=2":                                         "LWPR: policy; fields of right",
		"fn=puddle&samples=250&a=linear&sweep=a.discount:0.5,0.9":                    "Return as a.discount varies",
		"fn=acrobot&a=split&at=0":                                                    "Split: episode 1",
		"samples=300&at=0":                                                           "LWPR: 0 fields",
		"samples=1&formula=0*x":                                                      "XCSF: 1 rule",
		"samples=50&formula=1e29*x*y&a=lwpr":                                         "Target",
		"samples=50&formula=x*y&domain=1e11:1.0001e11&a=split":                       "Target",
		"formula=x&domain=0:1&samples=20&a=fixed&a.fields=0:1,0.999999999999999:2":   "Fixed: 2 classifiers",
		"formula=x&samples=300&a=fixed&a.update=rls&b=fixed&b.update=lms&b.step=2.9": "↑ ",
		"samples=50&data=" + hostile:                                                 "<img src=x>",
	} {
		file := drawn(t, text, SVG)
		if !strings.Contains(lettersOf(t, file), want) {
			t.Errorf("%s: the figure does not say %q", text, want)
		}
		if bytes.Contains(file, []byte("NaN,")) || bytes.Contains(file, []byte("Inf,")) {
			t.Errorf("%s: the figure has a point that is not finite", text)
		}
	}
}

// With two seeds the deviation often passes the mean, which is below any logarithmic axis.
func TestABandKeepsOffTheFloor(t *testing.T) {
	s := snapshot.Series{Name: snapshot.Error, X: []float32{1, 2}, Y: []float32{0.5, 0.1}, Spread: []float32{0.1, 0.14}}
	p := &panel{y: openAxis("", true)}
	p.y.hold(chart.Upright([]snapshot.Series{s}, true, snapshot.Axis{High: 1}))
	p.y.widen(0.06)
	if _, lower, upper := (area{panel: p}).trace(s); lower[1].y <= p.y.low || upper[0].y >= p.y.high || p.y.low < 0.01 {
		t.Errorf("the band from %v to %v lies on the axis %+v", lower, upper, p.y)
	}
}

// XCSF's first rules reach far beyond the domain.
func TestFieldsStayInsideTheirAxes(t *testing.T) {
	picture, err := png.Decode(bytes.NewReader(drawn(t, "fn=sine&samples=300&a=xcsf&a.draw=1", PNG)))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	pointsPerPixel := perRow * panelWidth / float64(size.X)
	var inside, outside int
	for row := size.Y - int(panelHeight/pointsPerPixel); row < size.Y; row++ {
		for column := size.X / perRow; column < size.X; column++ {
			if c := color.NRGBAModel.Convert(picture.At(column, row)).(color.NRGBA); int(c.B)-int(c.R) < 20 {
				continue
			}
			x, y := float64(column)*pointsPerPixel-panelWidth-left, float64(size.Y-row)*pointsPerPixel-below
			if min(x, y) > -1 && max(x, y) < side+1 {
				inside++
			} else {
				outside++
			}
		}
	}
	if inside < 500 || outside > 0 {
		t.Errorf("%d blue pixels lie inside the axes, and %d outside", inside, outside)
	}
}

func TestPanelsChooseWhatIsDrawn(t *testing.T) {
	table, _ := link.Pack([]byte("a,y\n1,3\n2,5\n4,1\n3,3\n9,2\n"))
	titles := []string{"Mean absolute error", "Number of fields", "Target", "LWPR: ", "error as", "Predicted against"}
	for text, want := range map[string]string{
		"panels=error": titles[0], "panels=fields": titles[1], "panels=target": titles[2], "panels=target&fn=bump": titles[2],
		"panels=map": titles[3], "panels=surface": titles[3], "panels=sweep&sweep=noise:0,1": titles[4], "panels=fit&data=" + table: titles[5],
	} {
		file := drawn(t, "samples=100&a=lwpr&"+text, SVG)
		for _, title := range titles {
			if strings.Contains(lettersOf(t, file), title) != (title == want) {
				t.Errorf("%s should show %q alone: see %q", text, want, title)
			}
		}
		if !bytes.Contains(file, fmt.Appendf(nil, `width="%dpt"`, panelWidth)) {
			t.Errorf("%s is wider than one panel", text)
		}
	}
}
