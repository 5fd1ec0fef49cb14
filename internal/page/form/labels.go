package form

import (
	"cmp"
	"strings"
	"unicode"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/experiment"
)

// Labelled rewrites a message that was written for the terminal, so that it names
// settings and their options as the page's controls do, and not by the keys of a link.
func Labelled(e *experiment.Experiment, message string) string {
	var rewritten strings.Builder
	for message != "" {
		length := tokenLength(message)
		rewritten.WriteString(label(e, message[:length]))
		message = message[length:]
	}
	return rewritten.String()
}

// AllLabelled is Labelled for each of some messages.
func AllLabelled(e *experiment.Experiment, messages []string) (rewritten []string) {
	for _, message := range messages {
		rewritten = append(rewritten, Labelled(e, message))
	}
	return rewritten
}

// tokenLength measures what starts a text: a quotation, which is the user's own words; a word, a lane's key such
// as a.pop, or a pair such as update=rls or nlms; or else one byte. Package regexp would add 100 kB to the download.
func tokenLength(text string) int {
	for _, marks := range [][2]string{{"“", "”"}, {`"`, `"`}} {
		if rest, opens := strings.CutPrefix(text, marks[0]); opens && strings.Contains(rest, marks[1]) {
			return len(marks[0]) + strings.Index(rest, marks[1]) + len(marks[1])
		}
	}
	end := 0
	// join takes in a separator and the word after it, if they come next.
	join := func(separator string) bool {
		rest, found := strings.CutPrefix(text[end:], separator)
		after := strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		if found = found && after != rest; found {
			end = len(text) - len(after)
		}
		return found
	}
	if !join("") {
		return 1
	}
	if end == 1 {
		join(".")
	}
	for joined := join("="); joined; {
		before := end
		if joined = join(" or ") || join("-"); strings.HasPrefix(text[end:], "=") { // that was the next pair's key
			return before
		}
	}
	if strings.HasPrefix(text[end:], "=") { // as in "with output=."
		end++
	}
	return end
}

func label(e *experiment.Experiment, token string) string {
	key, values, paired := strings.Cut(token, "=")
	if !paired && !strings.ContainsAny(key, "._") {
		return token
	}
	s := row(e, key)
	if s == nil || s.Label == "" {
		return token
	}
	if values == "" {
		return s.Label
	}
	options := strings.Split(values, " or ")
	for i, value := range options {
		options[i] = s.OptionLabel(value)
	}
	return s.Label + " = " + strings.Join(options, " or ")
}

// row finds the setting of a key. One without its lane's letter may be any lane's.
func row(e *experiment.Experiment, key string) *setting.Setting {
	s := e.Settings.Find(key)
	for _, lane := range e.Lanes {
		s = cmp.Or(s, lane.Settings.Find(strings.TrimPrefix(key, lane.ID+".")))
	}
	return s
}
