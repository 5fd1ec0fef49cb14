// Package teaching is a lesson that a link's author wrote: its words, its goal, and the lessons that it is chained to.
package teaching

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/goal"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
)

// Teaching is what a link says of it.
type Teaching struct {
	Title, Text string
	Goal        goal.Goal
	// Chain has the lessons that this one belongs with, in order.
	Chain []Chained
}

// Chained is one lesson of a chain. Its title tells it from the others.
type Chained struct {
	Title string `json:"title"`
	// Link opens it alone.
	Link string `json:"link"`
}

// The most characters of a title and a text, and the most lessons of a chain.
const (
	MaxTitle = 80
	MaxText  = 2000
	maxChain = 30
)

// Rows are bound to the teaching's fields.
func (t *Teaching) Rows() setting.Rows {
	packed := ""
	prose := func(field *string, most int) setting.Field {
		f := setting.Parsed(fmt.Sprintf("plain text of up to %d characters", most), func() string { return *field }, func(text string) error {
			if length := utf8.RuneCountInString(text); length > most {
				return fmt.Errorf("it has %d characters, and may have %d", length, most)
			}
			*field = strings.TrimSpace(words.Printable(strings.ReplaceAll(text, "\r", "")))
			return nil
		})
		f.Max = float64(most)
		return f
	}
	return setting.Rows{
		{Key: "title", Field: prose(&t.Title, MaxTitle), Label: "Title", Help: "The title of a lesson of your own, and of its --plot."},
		{
			Key: "goal", Label: "Goal", Help: "Makes the experiment a challenge: one lane must end within every limit, on every seed.",
			Field: setting.Parsed(goal.Form(), func() string { return t.Goal.String() }, func(text string) (err error) {
				t.Goal, err = goal.Parse(text)
				return err
			}),
		},
		{Key: "text", Field: prose(&t.Text, MaxText), Label: "Text", Help: "The words of a lesson of your own. Each line is a paragraph."},
		{
			Key: "chain", Label: "Chain", Help: "The lessons that this one belongs with. The page writes it.",
			Field: setting.Parsed("links, one to a line, packed as data is", func() string { return packed }, func(text string) (err error) {
				if t.Chain, err = unpackChain(text); err == nil {
					packed = text
				}
				return err
			}),
		},
		{
			Key: "reset", Field: setting.Text(new(string), "the pairs of a link"), Label: "Reset",
			Help: "The changes that lead back to a lesson of your own, as it was written. The page writes it.",
		},
	}.Cosmetic()
}

// Heading is the title of the lesson that a link shows: its author's, or a built-in one's.
func Heading(pairs link.Pairs) string {
	if title := strings.Join(strings.Fields(pairs.Get("title")), " "); title != "" {
		return words.Printable(title)
	}
	builtIn, _ := lesson.Named(pairs.Get("lesson"))
	return builtIn.Title
}

// Own reports whether a link's lesson is its author's, and not one of Fieldlab's.
func Own(pairs link.Pairs) bool {
	return pairs.Get("title")+pairs.Get("text") != "" || pairs.Get("lesson") == "" && pairs.Get("goal") != ""
}

// ChainOf gives a link's chain, and the place in it of the link's own lesson, or −1.
func ChainOf(pairs link.Pairs) (chain []Chained, place int) {
	chain, _ = unpackChain(pairs.Get("chain")) // a bad one is none
	return chain, slices.IndexFunc(chain, func(c Chained) bool { return c.Title == Heading(pairs) })
}

// Original is the link of a link's lesson, as its author set it up.
func Original(pairs link.Pairs) link.Pairs {
	if chain, place := ChainOf(pairs); place >= 0 {
		return link.Parse(chain[place].Link)
	} else if !Own(pairs) {
		return pairs.Keep(func(key string) bool { return key == "lesson" })
	}
	original := pairs.Without("reset", "chain")
	for _, undo := range link.Parse(pairs.Get("reset")) {
		if original = original.Without(undo.Key); undo.Value != "" {
			original = append(original, undo)
		}
	}
	return original
}

// unpackChain reads no more of each link than its title. The rest is checked when it is opened.
func unpackChain(packed string) (chain []Chained, err error) {
	if packed == "" {
		return nil, nil
	}
	lines, err := link.Unpack(packed)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(lines)) {
		pairs := link.Parse(line).Without("chain")
		title := Heading(pairs)
		switch {
		case title == "" || utf8.RuneCountInString(title) > MaxTitle:
			return nil, fmt.Errorf("lesson %d needs a title, of up to %d characters", len(chain)+1, MaxTitle)
		case slices.ContainsFunc(chain, func(other Chained) bool { return other.Title == title }):
			return nil, fmt.Errorf("two lessons have the title %s, and each needs its own", words.Quote(title))
		case len(chain) == maxChain:
			return nil, fmt.Errorf("a chain has %d lessons at most", maxChain)
		}
		chain = append(chain, Chained{title, pairs.String()})
	}
	return chain, nil
}

// PackChain packs the links of several lessons as the value of the key chain.
func PackChain(links []string) (string, error) {
	if len(links) < 2 {
		return "", errors.New("a chain needs the links of two lessons or more")
	}
	packed, _ := link.Pack([]byte(strings.Join(links, "\n") + "\n")) // an offline file takes a link of any length
	if packed == "" {
		return "", errors.New("the links are too long to be chained")
	}
	_, err := unpackChain(packed)
	return packed, err
}
