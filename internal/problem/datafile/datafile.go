package datafile

import (
	"fmt"
	"strings"

	"fieldlab/internal/kit/words"
)

// Limits on a file.
const (
	MaxBytes   = 128 << 20
	MaxRows    = 2_000_000
	MaxColumns = 1000
	MaxCells   = 64 << 20 // rows times columns
)

const previewRows = 10

// Kind says what a column holds.
type Kind int

// The kinds of column.
const (
	Number Kind = iota
	Date
	Text // or anything else that cannot be used: see Column.Problem
)

func (k Kind) String() string { return [...]string{"number", "date", "text"}[k] }

// Table is the content of a file.
type Table struct {
	Columns []Column
	Rows    int
	Notes   []string   // warnings and decisions that the user must see
	Preview [][]string // the first rows as typed, with a cell for each column

	data       []byte
	options    Options
	headerless bool
	headerLine int // or 0
	lines      int // of data: in a grid, fewer than Rows
}

// Column is one column of a Table.
type Column struct {
	Name   string // unique in its table, and never empty
	Kind   Kind
	Values []float64 // NaN where missing; dates as decimal years; nil for Text

	// Problem says why a Text column cannot be used: by line, column and cause.
	Problem string
	// Faulty marks a Text column that is meant as numbers or dates, but has a
	// stray or ambiguous cell. A default selection reports it, and does not pass over it.
	Faulty bool
	// Few marks a Text column whose words are few enough for a Category.
	Few bool

	index     int // in the file
	role      role
	order     string    // of its dates' parts, if their spelling needs one
	unit      string    // that its numbers have
	codes     []float64 // that were found to mean a missing value
	levels    []string  // its first different words, one more than a Category may have
	declared  []string  // the levels of an ARFF file's nominal attribute
	empty     bool
	dates     bool // it holds dates or times, even if it is Faulty
	valueLike bool // it is Text, but looks like values, so its Problem is worth telling
	label     bool // it comes first and has no name in the header, as row names do
}

// Options settle what a file cannot say of itself. The zero Options suit most files.
type Options struct {
	// Encoding names one of Encodings.
	Encoding string
	// Missing lists more texts that mean "missing". One that is a number stands for all its
	// spellings, and COLUMN=TEXT is for one column. With None, codes such as -999 are not looked for.
	Missing []string
	// Dates is the order of a date's parts, "dmy", "mdy" or "ymd", or else FindOrder or "".
	// With None, numbers such as 20241231 are not looked at.
	Dates string
	// DateColumns, if not nil, is a model's Selection.Dates: these columns hold dates, and no other's numbers are looked at.
	DateColumns map[string]string
	// Categories has the names of columns to take as categories, and entries
	// such as COLUMN=LEVEL, which fix a category's levels and their order.
	Categories []string
	// Header is the number of the line that holds the names, or FindHeader or NoHeader.
	Header int
	// EveryRow keeps a row of missing values wherever a spreadsheet shows an
	// empty or useless row among the data, so that answers line up with the file.
	EveryRow bool
}

// Words among the Options.
const (
	FindOrder = "auto" // reads only the dates that a file settles for itself
	None      = "none"
)

func (o *Options) ordersDates() bool { return len(o.Dates) == len("dmy") }

// What Options.Header may be instead of a line.
const (
	FindHeader = 0
	NoHeader   = -1
)

// Read reads a file's content, which the Table keeps and which must not change.
func Read(data []byte, o Options) (*Table, error) {
	l, err := layoutOf(data, o)
	if err != nil {
		return nil, err
	}
	t, err := readRows(l)
	if err != nil {
		return nil, err
	}
	t.data, t.options = data, o
	return t, nil
}

func layoutOf(data []byte, o Options) (*layout, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB", MaxBytes>>20)
	}
	text, err := decode(data, o.Encoding)
	if err != nil {
		return nil, err
	}
	return findLayout(separateStamps(text), o)
}

// Cell makes a user's text safe as a cell of an exported CSV file, before
// encoding/csv quotes it: text that a spreadsheet would run as a formula, or
// Read would take for a comment, gets an apostrophe in front. Read takes it
// off a column's name again. Control characters are marked, since CSV is printed too.
func Cell(text string) string {
	if needsApostrophe(text) {
		text = "'" + text
	}
	lines := strings.Split(text, "\r")
	for i, line := range lines {
		lines[i] = words.Printable(line)
	}
	return strings.Join(lines, "\r")
}

// needsApostrophe looks past apostrophes already there, so that Cell can be undone.
func needsApostrophe(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.IndexByte("=+-@\t\r#", text[0]) >= 0
}

func undoCell(text string) string {
	if needsApostrophe(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

// quote shows a user's text in a message, cut short if it is long.
func quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}

// list shows names in a message.
func list(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, quote(name))
	}
	return shortList(quoted)
}

// shortList leaves out the end of a long list.
func shortList(items []string) string {
	const most = 30
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return strings.Join(items, ", ")
}
