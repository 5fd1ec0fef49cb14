package datafile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Encoding is one way in which a file's bytes stand for letters.
type Encoding struct {
	Name, Label string
	code        encoding.Encoding
}

// Encodings are those that can be read; the first is the default.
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
		return "", blame("encoding", fmt.Errorf("there is no encoding %s", quote(name)))
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(Encodings[at].code.NewDecoder()), data)
	// Joined files have a second mark, and those from DOS end in Ctrl-Z.
	text := strings.TrimSuffix(strings.TrimLeft(string(decoded), "\ufeff"), "\x1a")
	if err := cmp.Or(err, refuseForeign(text)); err != nil {
		return "", err
	}
	// A decoder writes U+FFFD for bytes that are not valid. In UTF-8 it may be the file's own.
	if bad := strings.IndexRune(text, utf8.RuneError); bad >= 0 && (!utf8.Valid(data) || !bytes.Contains(data, []byte("\ufffd"))) {
		refusal := &Error{Key: "encoding", Err: fmt.Errorf("line %d has %w in %s; name the file's code page, as in encoding=windows-1252, or save it as CSV in UTF-8",
			lineEnds(text[:bad])+1, ErrEncoding, Encodings[at].Label)}
		if at == 0 {
			refusal.Value = Encodings[1].Name
		}
		return "", refusal
	}
	return norm.NFC.String(text), nil
}
