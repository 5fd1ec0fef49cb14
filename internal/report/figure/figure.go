// Package figure draws an experiment for print: its curves, and each lane's
// fields at the end of its first run. gonum/plot is too heavy for the browser,
// so only the command line uses it.
package figure

import (
	"bytes"
	"errors"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

// Format is a kind of picture file.
type Format string

// The formats.
const (
	SVG Format = ".svg"
	PDF Format = ".pdf"
	PNG Format = ".png"
)

// FormatOf reads the format from a file's name.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(path)))
	if !slices.Contains([]Format{SVG, PDF, PNG}, format) {
		return "", errors.New("the name must end in .svg, .pdf or .png")
	}
	return format, nil
}

func (f Format) canvas(width, height vg.Length) vg.CanvasWriterTo {
	const dotsPerInch = 300
	switch f {
	case SVG:
		return svgCanvas{vgsvg.New(width, height)}
	case PDF:
		return pdfCanvas{vgpdf.New(width, height)}
	default:
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}
	}
}

// svgCanvas keeps a user's control characters from breaking the XML.
type svgCanvas struct{ *vgsvg.Canvas }

func (c svgCanvas) FillString(face font.Face, at vg.Point, label string) {
	c.Canvas.FillString(face, at, words.Printable(label))
}

// The layout, in points. Three panels span the two columns of a journal's page.
const (
	perRow                  = 3
	side                    = 119 // of the square inside a panel's axes
	left, right             = 40, 13
	above, below            = 20, 30
	panelWidth, panelHeight = left + side + right, above + side + below
	titleType, titleHeight  = 10, 16
	keyHeight               = 12
)

// Draw makes the file's content.
func Draw(done *task.Done, format Format) ([]byte, error) {
	e, panels := done.Experiment, curvePanels(done)
	if e.Sweep != nil && chosen(e, snapshot.Sweep) {
		label := measure.Judging(done.Report.Results...).Label
		title := strings.ToUpper(label[:1]) + label[1:] + " as "
		panels = append(panels, sweepPanels(e, Sweep{Title: title + e.Sweep.Key + " varies", Series: observe.Sweep(e, done.Report)})...)
	}
	if panels = append(panels, fieldPanels(done)...); len(panels) == 0 && e.View.ChoosesPanels() {
		// The link hides the page's pictures, and a figure was asked for all the same.
		usual, err := edit.With(e, link.Pair{Key: "panels"}, link.Pair{Key: "at", Value: e.Link.Get("at")})
		if err != nil {
			return nil, err
		}
		whole := *done
		whole.Experiment = usual
		return Draw(&whole, format)
	}
	return compose(e, panels, format)
}

// chosen reports whether a panel is to be drawn: if the link names it, or names
// none and it tells something.
func chosen(e *experiment.Experiment, panel string) bool {
	if e.View.ChoosesPanels() || (e.View.HasArm() || e.View.World() != nil) && panel != snapshot.Sweep {
		return slices.Contains(e.View.Panels, panel)
	}
	switch panel {
	case snapshot.Fields, snapshot.Volume, snapshot.Projections:
		return e.View.Tells(panel)
	case scene.Surface:
		return len(e.Problem.Inputs) == 1
	}
	return panel != scene.Fit || e.Problem.Classes != nil
}

// compose lays panels out in rows, under their legend.
func compose(e *experiment.Experiment, panels []*panel, format Format) ([]byte, error) {
	var keys []key
	for _, lane := range e.Lanes {
		keys = append(keys, key{label: e.LaneName(lane), line: draw.LineStyle{Color: laneColours[lane.ID], Width: 1.5}})
	}
	for _, p := range panels {
		for _, k := range p.keys {
			if !slices.ContainsFunc(keys, func(other key) bool { return other.label == k.label }) {
				keys = append(keys, k)
			}
		}
	}
	if !slices.ContainsFunc(panels, func(p *panel) bool { return !p.shaded }) {
		keys = nil
	}
	rows := (len(panels) + perRow - 1) / perRow
	width := vg.Length(min(len(panels), perRow) * panelWidth)
	for i := range keys {
		keys[i].label = fitted(lettering(keyType), keys[i].label, width-left-keyLine-keyGap)
	}
	legend := keyRows(keys, width-left)
	height := vg.Length(rows*panelHeight + len(legend)*keyHeight + 4)
	var headroom vg.Length
	if e.Teaching.Title != "" {
		headroom = titleHeight
	}

	canvas := format.canvas(width, height+headroom)
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	if heading := lettering(titleType); headroom > 0 {
		page.FillText(heading, vg.Point{X: left, Y: height + 2}, fitted(heading, e.Teaching.Title, width-left-right))
	}
	for i, row := range legend {
		drawKeys(page, row, vg.Point{X: left, Y: height - vg.Length(i+1)*keyHeight + 2})
	}
	for i, p := range panels {
		corner := vg.Point{X: vg.Length(i%perRow*panelWidth + left), Y: vg.Length((rows-1-i/perRow)*panelHeight + below)}
		p.draw(page, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: side, Y: side})})
	}
	var file bytes.Buffer
	_, err := canvas.WriteTo(&file)
	return file.Bytes(), err
}

var (
	ink  = color.NRGBA{0x22, 0x22, 0x22, 0xff}
	grey = color.NRGBA{0x77, 0x77, 0x77, 0xff}
	// laneColours are the page's.
	laneColours = map[string]color.NRGBA{
		"a": {0x16, 0x60, 0xc9, 0xff}, "b": {0xc8, 0x47, 0x0b, 0xff}, "c": {0x0b, 0x7a, 0x55, 0xff}, "d": {0x91, 0x35, 0xb0, 0xff},
	}
	dashed = []vg.Length{3, 1.5}
	dotted = []vg.Length{0.8, 1.4}
)

func faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * min(max(opacity, 0), 1))
	return c
}

func lettering(size vg.Length) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

// fitted cuts a text to a width.
func fitted(style text.Style, words string, width vg.Length) string {
	const longest = 120
	letters := []rune(strings.Join(strings.Fields(words), " "))
	letters = letters[:min(len(letters), longest)]
	for words = string(letters); len(letters) > 0 && style.Width(words) > width; words = string(letters) + "…" {
		letters = letters[:len(letters)-1]
	}
	return words
}

// key is an entry of the legend.
type key struct {
	label string
	line  draw.LineStyle
	// class, counted from 1, has its marker in place of the line.
	class int
}

const keyLine, keyGap, keyType = 14, 4, 8

func (k key) width() vg.Length { return keyLine + 4*keyGap + lettering(keyType).Width(k.label) }

func keyRows(keys []key, width vg.Length) (rows [][]key) {
	var room vg.Length
	for _, k := range keys {
		if k.width() > room {
			rows, room = append(rows, nil), width
		}
		rows[len(rows)-1], room = append(rows[len(rows)-1], k), room-k.width()
	}
	return rows
}

func drawKeys(page draw.Canvas, keys []key, at vg.Point) {
	style := lettering(keyType)
	style.YAlign = text.YCenter
	for _, k := range keys {
		if k.class > 0 {
			classMarker(page, k.class-1, at.Add(vg.Point{X: keyLine - 2}), 2.5)
		} else {
			page.StrokeLine2(k.line, at.X, at.Y, at.X+keyLine, at.Y)
		}
		page.FillText(style, at.Add(vg.Point{X: keyLine + keyGap, Y: 0.8}), k.label)
		at.X += k.width()
	}
}
