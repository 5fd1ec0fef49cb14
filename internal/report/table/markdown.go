package table

import (
	"bytes"
	"fmt"
	"strings"
)

// Markdown is the caption, a pipe table, the notes and the link.
func (t Table) Markdown() []byte {
	t = t.printed()
	var file bytes.Buffer
	if t.Caption != "" {
		fmt.Fprintf(&file, "%s\n\n", markdown(t.Caption))
	}
	for i, line := range t.written(markdown, "**%s**") {
		fmt.Fprintf(&file, "| %s |\n", strings.Join(line, " | "))
		if i == 0 {
			for _, c := range t.Columns {
				file.WriteString(map[bool]string{false: "|---", true: "|--:"}[c.Numbers])
			}
			file.WriteString("|\n")
		}
	}
	for _, note := range t.Notes {
		fmt.Fprintf(&file, "\n%s\n", markdown(note))
	}
	if t.Link != "" {
		fmt.Fprintf(&file, "\n`%s`\n", t.Link) // a link escapes its own backticks
	}
	return file.Bytes()
}

// markup is what could start emphasis, code, a link, a cell, a citation or mathematics.
const markup = "\\`*_[]|~^$#@"

// markdown writes HTML's signs as entities, which every dialect reads.
func markdown(text string) string {
	escapes := []string{"&", "&amp;", "<", "&lt;", ">", "&gt;"}
	for _, sign := range markup {
		escapes = append(escapes, string(sign), `\`+string(sign))
	}
	return strings.NewReplacer(escapes...).Replace(oneLine(text))
}
