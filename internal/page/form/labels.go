package form

import (
	"cmp"
	"regexp"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/experiment"
)

// mention matches a pair of a link such as update=rls, a lane's key such as a.pop, or a quotation, which is the user's own text.
var mention = regexp.MustCompile(`“[^”]*”|"[^"]*"|\b([a-d]\.)?[a-z][a-z_0-9]*=(\w+( or \w+)*)?|\b[a-d]\.[a-z][a-z_0-9]*`)

// Labelled rewrites a message that was written for the terminal, so that it names
// settings and their options as the page's controls do, and not by the keys of a link.
func Labelled(e *experiment.Experiment, message string) string {
	return mention.ReplaceAllStringFunc(message, func(found string) string {
		key, values, paired := strings.Cut(found, "=")
		s := row(e, key)
		if s == nil || s.Label == "" {
			return found
		}
		if !paired {
			return s.Label
		}
		options := strings.Split(values, " or ")
		for i, value := range options {
			options[i] = s.OptionLabel(value)
		}
		return s.Label + " = " + strings.Join(options, " or ")
	})
}

// row finds the setting of a key. One without its lane's letter may be any lane's.
func row(e *experiment.Experiment, key string) *setting.Setting {
	s := e.Settings.Find(key)
	for _, lane := range e.Lanes {
		s = cmp.Or(s, lane.Settings.Find(strings.TrimPrefix(key, lane.ID+".")))
	}
	return s
}
