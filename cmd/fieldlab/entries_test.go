package main

import (
	"slices"
	"strings"
	"testing"
)

func TestEntries(t *testing.T) {
	const address = "https://example.org/lab/#v=1&goal=mae%3C1,fields%3C9"
	for line, want := range map[string]entry{
		address: {1, "", address},
		"\r\n\rAda Lovelace: " + address + " thanks": {3, "Ada Lovelace", address},
		`"Lovelace, Ada","` + address + `",late`:     {1, "Lovelace, Ada", address},
		"Zoë;7;" + address + ";late":                 {1, "Zoë;7", address},
		"Ada\t" + address + "\tlate":                 {1, "Ada", address},
		"Ada <" + address + ">":                      {1, "Ada", address},
		"Ada,fn=sine&goal=mae<1,fields>2,\n,,\n":     {1, "Ada", "fn=sine&goal=mae<1,fields>2"},
		"Ada file:///C:/lab.html#v=1&a=lwpr":         {1, "Ada", "file:///C:/lab.html#v=1&a=lwpr"},
		"Name,Link":                                  {1, "Name,Link", ""},
	} {
		if got := readEntries(line); !slices.Equal(got, []entry{want}) {
			t.Errorf("%q gives %+v, not %+v", line, got, want)
		}
	}
}

func FuzzEntries(f *testing.F) {
	f.Add("Ada;fn=sine;x\n\"B\",\"https://example.org/#a=lwpr\"")
	f.Fuzz(func(t *testing.T, file string) {
		for _, entry := range readEntries(file) {
			if !strings.Contains(file, entry.Link) || strings.ContainsAny(entry.Name+entry.Link, "\t\n") {
				t.Errorf("%q gives %+v", file, entry)
			}
		}
	})
}
