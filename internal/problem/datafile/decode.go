package datafile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is one way in which a file's bytes stand for letters.
type Encoding struct {
	Name, Label string
	code        encoding.Encoding
}

// Encodings are those that can be read; the first is the default. It leaves
// alone the bytes that are not UTF-8, so that stray.go can tell them apart.
var Encodings = []Encoding{
	{"utf-8", "UTF-8", encoding.Nop},
	{"windows-1252", "Western (Windows-1252)", charmap.Windows1252},
	{"windows-1250", "Central European (Windows-1250)", charmap.Windows1250},
	{"windows-1251", "Cyrillic (Windows-1251)", charmap.Windows1251},
	{"windows-1253", "Greek (Windows-1253)", charmap.Windows1253},
	{"windows-1254", "Turkish (Windows-1254)", charmap.Windows1254},
	{"windows-1255", "Hebrew (Windows-1255)", charmap.Windows1255},
	{"windows-1256", "Arabic (Windows-1256)", charmap.Windows1256},
	{"windows-1257", "Baltic (Windows-1257)", charmap.Windows1257},
	{"iso-8859-1", "Latin-1 (ISO 8859-1)", charmap.ISO8859_1},
	{"iso-8859-2", "Latin-2 (ISO 8859-2)", charmap.ISO8859_2},
	{"iso-8859-15", "Latin-9 (ISO 8859-15)", charmap.ISO8859_15},
	{"macintosh", "Mac Roman", charmap.Macintosh},
	{"cp437", "DOS (code page 437)", charmap.CodePage437},
	{"cp850", "DOS (code page 850)", charmap.CodePage850},
	{"utf-16le", "UTF-16, little-endian", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"utf-16be", "UTF-16, big-endian", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// decode turns bytes into text, in the named encoding unless a byte-order mark names another.
func decode(data []byte, name string) (string, error) {
	at := slices.IndexFunc(Encodings, func(e Encoding) bool { return name == "" || e.Name == name })
	if at < 0 {
		return "", fmt.Errorf("there is no encoding %s", quote(name))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(Encodings[at].code.NewDecoder()), data)
	// Joined files have a second mark, and those from DOS end in Ctrl-Z.
	return strings.TrimSuffix(strings.TrimLeft(string(text), "\ufeff"), "\x1a"), err
}

// legible shows bytes that are not UTF-8 as U+FFFD, one for each.
func legible(text string) string { return string([]rune(text)) }

// noteEncoding points to the key that mends illegible letters.
func (l *layout) noteEncoding() {
	for at, r := range l.data.text {
		if r == utf8.RuneError && !strings.HasPrefix(l.data.text[at:], "\ufffd") {
			l.note("Line %d has letters that are not UTF-8, which are shown as \ufffd. Name the file's code page, "+
				"as in encoding=windows-1252, or save it as CSV in UTF-8.", lineEnds(l.data.text[:at])+1)
			return
		}
	}
}
