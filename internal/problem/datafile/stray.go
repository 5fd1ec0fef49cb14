package datafile

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// Links and models of version 1 may come from a Windows-1252 file, and name no
// encoding. So what is looked for in a file, be it a sign in a number or a
// column that a link names, is found by its bytes in that code page too.

// straySigns restores the signs that numbers and missing values may hold.
var straySigns = strings.NewReplacer("\x80", "€", "\xa3", "£", "\xa5", "¥", "\x96", "–", "\x97", "—", "\x92", "’", "\xa0", "\u00a0")

// spelling gives the table with its names as Windows-1252 spells them, if one
// of the wanted names is found only so.
func (t *Table) spelling(wanted ...string) *Table {
	other := *t
	other.Columns = slices.Clone(t.Columns)
	for i, name := range t.westernNames {
		other.Columns[i].Name = name
	}
	for _, name := range wanted {
		if _, err := t.find(name, false); err != nil {
			if _, err := other.find(name, false); err == nil {
				return &other
			}
		}
	}
	return t
}

// fromWestern reads a name's bytes as Windows-1252, in which every byte is a letter.
func fromWestern(name string) string {
	text, _ := charmap.Windows1252.NewDecoder().String(name)
	return strings.TrimSpace(text)
}
