package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
)

// With an input's number, holdKey is where the slice holds that input, and levelKey the word at
// which it holds the category that begins there.
const holdKey, levelKey = "hold", "level"

const (
	heldGroup = "Held inputs"
	levelHelp = "The word at which the slice holds this category."
)

// holdRows has a row for each input. The manual, which has no problem, gets one for all.
func (v *View) holdRows() (rows setting.Rows) {
	const help = "The value at which the slice holds this input."
	if v.Problem == nil {
		return setting.Rows{{
			Key: holdKey + "3", Field: setting.Text(new(string), "a number within the input's range"), Derived: "its middle, or for data its mean",
			Needs: setting.When("an input that the slice does not show", true),
			Label: "Held input", Help: help + " Each input has such a key, by its number.",
		}, {
			Key: levelKey + "3", Field: setting.Text(new(string), "a word's number, from 1"), Derived: "the commonest",
			Needs: setting.When("a category of over two words that begins at this input", true),
			Label: "Held word", Help: levelHelp,
		}}
	}
	if v.Facts.Inputs < 3 || v.Problem.Hides() || v.World() != nil {
		return nil
	}
	v.levels, v.codes = v.levelRows()
	for i, input := range v.Problem.Inputs {
		value, group := new(float64), heldGroup
		if v.Facts.Inputs <= 4 && v.codes[i] == nil {
			group = setting.OnTarget
		}
		rows = append(rows, &setting.Setting{
			Key: holdKey + strconv.Itoa(i+1), Field: setting.Real(value, input.Low, input.High), Slider: setting.Linear(input.Low, input.High), Group: group,
			Needs: &setting.Condition{Text: "an input that the slice does not show", Holds: func() bool {
				across, up := v.sliced()
				return i != across && i != up
			}},
			Derive: func() { *value = words.Round(v.middle(i), 5) }, Derived: "its middle, or for data its mean",
			Label: words.Shorten(input.Name), Help: help,
		})
	}
	return rows
}

// middle is where the slice holds an input unless it is told otherwise. No row has a mix of words.
func (v *View) middle(input int) float64 {
	switch code := v.codes[input]; {
	case code != nil:
		return code()
	case v.Problem.Data != nil && slices.ContainsFunc(v.Problem.Data.Categories, func(c datafile.Category) bool { return c.Column == v.Problem.Inputs[input].Name }):
		return math.Round(v.Problem.Middle(input))
	}
	return v.Problem.Middle(input)
}

// levelRows has a row for each category of over two words. By input, codes gives what the chosen word makes of it.
func (v *View) levelRows() (rows setting.Rows, codes map[int]func() float64) {
	d := v.Problem.Data
	if d == nil {
		return nil, nil
	}
	codes = map[int]func() float64{}
	for _, c := range d.Categories {
		if c.Width() == 1 {
			continue
		}
		first, chosen, group := 0, new(string), heldGroup
		for _, earlier := range d.Columns[:slices.Index(d.Columns, c.Column)] {
			first += d.Width(earlier)
		}
		if len(d.Columns) <= 4 {
			group = setting.OnTarget
		}
		var options []setting.Option
		var shares []float64
		for k, level := range c.Levels {
			options, shares = append(options, setting.Option{Value: strconv.Itoa(k + 1), Label: words.Shorten(level)}), append(shares, v.Problem.Middle(first+k))
			codes[first+k] = func() float64 {
				if *chosen == options[k].Value {
					return 1
				}
				return 0
			}
		}
		rows = append(rows, &setting.Setting{
			Key: levelKey + strconv.Itoa(first+1), Field: setting.Choice(chosen, options...), Group: group,
			Derive: func() { *chosen = options[slices.Index(shares, slices.Max(shares))].Value }, Derived: "the commonest",
			Label: words.Shorten(c.Column), Help: levelHelp,
		})
	}
	return rows, codes
}

// IsHold reports whether a key is that of a held input or category.
func IsHold(key string) bool {
	name := strings.TrimRight(key, "0123456789")
	return name != key && (name == holdKey || name == levelKey)
}

func (v *View) readSlice(text string) error {
	pair, err := setting.Numbers(text)
	bad := func(i float64) bool { return i != math.Trunc(i) || i < 1 || i > float64(max(v.Facts.Inputs, 2)) }
	if err != nil || len(pair) != 2 || pair[0] == pair[1] || slices.ContainsFunc(pair, bad) {
		return fmt.Errorf("it must be two different inputs from 1 to %d, such as 1,2", v.Facts.Inputs)
	}
	v.slice, v.derivesSlice = pair, false
	return nil
}

func (v *View) writeSlice() string {
	across, up := v.sliced()
	return fmt.Sprintf("%d,%d", across+1, up+1)
}

// sliced gives the two inputs that pictures show, counted from 0. The best are only looked for when they are wanted.
func (v *View) sliced() (across, up int) {
	switch {
	case v.derivesSlice:
		return v.BestSlice()
	case v.slice != nil:
		return int(v.slice[0]) - 1, int(v.slice[1]) - 1
	}
	return 0, 1
}

// MiddleSlice is the whole plane through the middle of the inputs that pictures do not show.
func (v *View) MiddleSlice() problem.Slice { return v.Problem.Slice(v.sliced()) }

// WholeSlice is that plane, moved to where those inputs are held.
func (v *View) WholeSlice() problem.Slice {
	s := v.MiddleSlice()
	for i, row := range v.held {
		if row.Given() {
			s.Origin[i], _ = strconv.ParseFloat(row.Value(), 64) // checked by its row
		} else if row.Needs.Met() {
			s.Origin[i] = v.middle(i)
		}
	}
	return s
}

// Slice is the part of that plane that pictures show.
func (v *View) Slice() problem.Slice { return v.WholeSlice().Part(v.Window()) }

// Upright is the input that runs upwards in the cube, counted from 0.
func (v *View) Upright() int {
	across, up := v.sliced()
	return 3 - across - up
}

// Moved reports whether the pictures show less than the whole of the middle slice.
func (v *View) Moved() bool {
	return len(v.Zoom) > 0 || slices.ContainsFunc(slices.Concat(v.levels, v.held), (*setting.Setting).Given)
}

// PlacesSlice reports whether a key is one of those that place the slice.
func PlacesSlice(key string) bool { return key == "slice" || key == "zoom" || IsHold(key) }
