package main

import (
	"regexp"
	"strings"
)

// entry is one line of a file of attempts.
type entry struct {
	Line int `json:"line"`
	// Name is whatever stands before the link.
	Name string `json:"name"`
	// Link is empty if the line has none.
	Link string `json:"link"`
}

// readEntries reads a file that has a link on each line, perhaps after a name, as a
// list or a spreadsheet's export has it. Blank lines are passed over.
func readEntries(file string) (entries []entry) {
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file), "\n") {
		if strings.Trim(line, punctuation) != "" {
			name, found := cutLink(line)
			entries = append(entries, entry{i + 1, strings.Join(strings.Fields(strings.Trim(strings.ReplaceAll(name, `"`, ""), punctuation)), " "), found})
		}
	}
	return entries
}

// punctuation may stand between a name and its link.
const punctuation = " \t\"<,;:"

var linkStart = regexp.MustCompile(`https?://\S*[#?]\w+=|file:\S*[#?]\w+=|#?\b[a-z][\w.]*=`)

func cutLink(line string) (before, found string) {
	start := linkStart.FindStringIndex(line)
	if start == nil {
		return line, ""
	}
	before, found = line[:start[0]], line[start[0]:]
	// The sign that opens a link closes it too. A comma cannot, because links hold commas.
	ends := " \t\""
	if strings.HasSuffix(before, ";") {
		ends += ";"
	} else if strings.HasSuffix(before, "<") {
		ends += ">"
	}
	if end := strings.IndexAny(found, ends); end >= 0 {
		found = found[:end]
	}
	return before, strings.TrimRight(found, ",;")
}
