package datafile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// place is a cell or a line of the file. The zero place is nowhere.
type place struct {
	line int
	text string
}

func (p place) found() bool { return p.line > 0 }

func (p *place) keepFirst(other place) {
	if !p.found() {
		*p = other
	}
}

// tally gathers a column's values, and the first example of each sort of cell.
type tally struct {
	values    []float64 // by the English convention; nil until the first number or date
	cells     [3]int    // by Kind, not counting the missing
	first     [3]place  // by Kind
	only      [2]place  // by convention: a cell that makes sense in no other
	ambiguous place     // a cell that the conventions read differently
	comma     place     // an ambiguous cell with a comma in it

	firstValue place
	unit       string // of the first value
	otherUnit  place
	bracketed  place
	flagged    place
	padded     place // as 0930 is

	// Worded values count as Text, until the whole column is known to be of them.
	worded     int
	wordedKind Kind
	plainWord  place
	levels     []string
	hasNA      bool
	undeclared place // a word that is none of the declared levels

	commas commas
}

func (t *tally) empty() bool { return t.cells == [3]int{} }

// add takes the cell of the given row, in a table of at most capacity rows.
func (t *tally) add(cell place, d *declaration, row, capacity int) {
	v := d.value(cell.text)
	if t.values == nil && v.numeric() {
		t.values, t.unit, t.firstValue = make([]float64, row, capacity), v.unit, cell
		for i := range t.values {
			t.values[i] = math.NaN()
		}
	}
	if t.values != nil {
		t.values = append(t.values, v.readings[english])
	}
	if t.noteLevel(cell.text, v); v.missing {
		return
	}
	if d.levels != nil && indexFold(d.levels, cell.text) < 0 {
		t.undeclared.keepFirst(cell)
	}
	kind := v.kind
	if v.worded {
		t.worded, t.wordedKind, kind = t.worded+1, v.kind, Text
	}
	t.cells[kind]++
	t.first[kind].keepFirst(cell)
	switch {
	case v.kind == Text:
		t.plainWord.keepFirst(cell)
		return
	case !v.makesSense(continental):
		t.only[english].keepFirst(cell)
	case !v.makesSense(english):
		t.only[continental].keepFirst(cell)
	case v.ambiguous():
		if t.ambiguous.keepFirst(cell); !t.comma.found() && strings.Contains(cell.text, ",") {
			t.comma = cell
		}
	}
	if v.kind == Number {
		t.commas.add(cell.text)
	}
	if !sameUnit(v.unit, t.unit) {
		t.otherUnit.keepFirst(cell)
	}
	if len(cell.text) == len("0930") && cell.text[0] == '0' && isDigit(cell.text[1]) {
		t.padded.keepFirst(cell)
	}
	if v.flagged {
		t.flagged.keepFirst(cell)
	}
	if v.either() < 0 && strings.Contains(cell.text, "(") {
		t.bracketed.keepFirst(cell)
	}
}

// noteLevel keeps a column's first different words. Among words, "none" is one too.
func (t *tally) noteLevel(cell string, v value) {
	isWord := v.word() || v.worded || v.missing && strings.EqualFold(cell, "none")
	if t.hasNA = t.hasNA || cell == "NA"; isWord && len(t.levels) <= MaxLevels && indexFold(t.levels, cell) < 0 {
		t.levels = append(t.levels, strings.Clone(cell))
	}
}

// settleNA counts NA as a level among codes of two capitals, where it is North America or Namibia.
func (t *tally) settleNA() {
	isCode := func(level string) bool {
		return len(level) == 2 && strings.Trim(level, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	}
	if t.hasNA && slices.ContainsFunc(t.levels, isCode) && indexFold(t.levels, "NA") < 0 {
		t.levels = append(t.levels, "NA")
	}
}

// settleWorded counts worded values as values, if the column holds nothing else.
func (t *tally) settleWorded() {
	if t.worded > 0 && t.cells == [3]int{Text: t.worded} && !t.otherUnit.found() {
		t.cells[t.wordedKind], t.first[t.wordedKind] = t.worded, t.first[Text]
		t.cells[Text], t.first[Text] = 0, place{}
	}
}

// kind is what the column is meant to hold. Words must outnumber the rest
// three to one to make it text: a column with many a "<0.1" is still a measurement.
func (t *tally) kind() Kind {
	switch {
	case t.empty() || t.cells[Text] > 3*(t.cells[Number]+t.cells[Date]):
		return Text
	case t.cells[Date] > t.cells[Number]:
		return Date
	}
	return Number
}

// evidence holds, by Kind and convention, a cell of the file that makes sense in no other convention.
type evidence [3][2]place

func evidenceOf(columns []tally) (e evidence) {
	for i := range columns {
		t := &columns[i]
		if kind := t.kind(); t.worded == 0 && (t.cells[Number] == 0 || t.cells[Date] == 0) {
			e[kind][english].keepFirst(t.only[english])
			e[kind][continental].keepFirst(t.only[continental])
		}
	}
	return e
}

// conclude makes the i-th column, and says by which convention its values must be read.
func (t *tally) conclude(i int, file evidence, l *layout, first *tally) (Column, convention) {
	c, reading := t.column(l.unique[i], &l.declared[i], file, l, first)
	t.settleNA()
	c.index, c.levels, c.declared = i, t.levels, l.declared[i].levels
	if c.declared != nil {
		c.levels = c.declared
	}
	c.Few = (c.Kind == Text || c.declared != nil) && !c.Faulty && !c.empty && !t.firstIsDate() && 1 < len(c.levels) && len(c.levels) <= MaxLevels
	return c, reading
}

func (t *tally) column(name string, d *declaration, file evidence, l *layout, first *tally) (Column, convention) {
	kind := t.kind()
	refuse := func(cell place, cause string) (Column, convention) {
		problem := fmt.Sprintf("line %d, column %s: %s %s", cell.line, quote(name), quote(cell.text), cause)
		allWorded := t.worded > 0 && t.cells[Text] == 0
		return Column{
			Name: name, Kind: Text, Problem: problem, Faulty: kind != Text && !allWorded || t.undeclared.found(),
			dates: kind == Date, valueLike: 2*t.worded > t.cells[Text] || t.firstIsDate(),
		}, english
	}
	other := Date - kind
	switch {
	case t.empty():
		return Column{Name: name, Kind: Text, Problem: "column " + quote(name) + " has no values", empty: true}, english
	case t.undeclared.found():
		return refuse(t.undeclared, "is none of the attribute's values, "+list(d.levels))
	case kind != Text && hasRemark(t.first[Text].text):
		return refuse(t.first[Text], "has a remark after its value; "+remarkCure)
	case t.commasMaySeparate(name, l, first) && kind == Number:
		return refuse(t.firstValue, "may be one number, or several with commas between them; put a comma between all fields, or give header=none if it is one")
	case t.worded > 0 && t.otherUnit.found() && !t.plainWord.found() && t.wordedKind == Number:
		return refuse(t.otherUnit, unlike(t.firstValue, "has another unit than"))
	case kind == Text && t.firstIsDate():
		return refuse(t.first[Text], "is a date or time in a form that cannot be read for sure; give its order with dates=dmy or mdy or ymd, or write it as 2024-12-31 23:59")
	case kind == Text:
		return refuse(cmp.Or(t.plainWord, t.first[Text]), "is text, not a number or a date such as 2024-12-31")
	case t.first[Text].found() || t.first[other].found():
		cell := cmp.Or(t.first[Text], t.first[other])
		if cell.line == l.lateHeader {
			return refuse(cell, fmt.Sprintf("is not a %s; if that line holds the names, give header=%d", kind, cell.line))
		}
		cause := "is not a " + kind.String() + "; correct it, or leave such rows out with " + missingKey(cell.text)
		if different, of := countDistinct(t.values); different+len(t.levels) <= MaxLevels && 5*different <= of {
			cause += ", or take the values as words with categories=" + name
		}
		return refuse(cell, cause)
	case t.otherUnit.found():
		return refuse(t.otherUnit, unlike(t.firstValue, "has another unit than"))
	case t.only[english].found() && t.only[continental].found():
		earlier, later := t.only[english], t.only[continental]
		if later.line < earlier.line {
			earlier, later = later, earlier
		}
		return refuse(later, unlike(earlier, "is written in another convention than"))
	}
	reading, decided := t.convention(name, file[kind], l)
	if !decided {
		cell := cmp.Or(t.comma, t.ambiguous)
		return refuse(cell, ambiguity(cell.text))
	}
	t.noteForms(name, l)
	column := Column{Name: name, Kind: kind, Values: t.values, unit: t.unit, dates: kind == Date || isClock(t.unit)}
	switch {
	case kind != Date:
	case d.order != "":
		column.order = d.order
	case t.ambiguous.found() || t.only[reading].found():
		column.order = [...]string{english: "mdy", continental: "dmy"}[reading]
	}
	return column, reading
}

// firstIsDate reports whether the first word starts as 1/2/24 does.
func (t *tally) firstIsDate() bool {
	rest := t.first[Text].text
	for range 2 {
		_, digits, after := cutInteger(rest)
		if digits == 0 || strings.IndexAny(after, "-/.") != 0 {
			return false
		}
		rest = after[1:]
	}
	return rest != "" && isDigit(rest[0])
}

// missingKey is the setting that makes a cell missing.
func missingKey(cell string) string {
	if cell = quote(cell); !strings.ContainsAny(cell, ", ") {
		cell = cell[1 : len(cell)-1]
	}
	return "missing=" + cell
}

// noteForms says what was taken off the column's numbers.
func (t *tally) noteForms(name string, l *layout) {
	switch {
	case isClock(t.unit):
		l.note("Column %s holds times, which are read as numbers: %s is %.6g.", quote(name), quote(t.firstValue.text), readValue(t.firstValue.text).either())
	case t.unit == period:
		l.note("Column %s is read as dates: %s is the year %.6g.", quote(name), quote(t.firstValue.text), readValue(t.firstValue.text).either())
	case t.worded > 0:
		l.note("Column %s is read without its unit, %s.", quote(name), quote(t.unit))
	case t.unit != "":
		l.note("Column %s is read without its %s sign.", quote(name), t.unit)
	}
	noClock := func(v float64) bool { return v > 2400 || math.Mod(v, 100) > 59 || v != math.Trunc(v) && !math.IsNaN(v) }
	if t.padded.found() && !slices.ContainsFunc(t.values, noClock) {
		l.note("Column %s looks like times of day, such as %s, but is read as numbers, which jump at each hour. Write times as 9:30.", quote(name), quote(t.padded.text))
	}
	if t.bracketed.found() {
		l.note("In column %s, a number in brackets is read as negative.", quote(name))
	}
	if t.flagged.found() {
		l.note("In column %s, a footnote's mark is dropped, as from %s on line %d.", quote(name), quote(t.flagged.text), t.flagged.line)
	}
}

func unlike(earlier place, how string) string {
	return fmt.Sprintf("%s %s on line %d; write the whole column one way", how, quote(earlier.text), earlier.line)
}

// convention goes by the column's own cells, else by the file's other
// columns, else by the delimiter.
func (t *tally) convention(name string, file [2]place, l *layout) (reading convention, decided bool) {
	switch {
	case t.only[continental].found():
		return continental, true
	case t.only[english].found() || !t.ambiguous.found() || l.pointsOnly && t.kind() == Number:
		return english, true
	}
	points := t.kind() == Number && !t.comma.found()
	if file[english].found() != file[continental].found() {
		if file[continental].found() {
			reading = continental
		}
		// A decimal mark like those of the other columns is no surprise.
		if t.kind() == Date || points == (reading == continental) {
			l.note("In column %s, %s on line %d is read %s, going by %s on line %d.", quote(name), quote(t.ambiguous.text),
				t.ambiguous.line, meaning(t.ambiguous.text, reading), quote(file[reading].text), file[reading].line)
		}
		return reading, true
	}
	if t.comma.found() && !file[continental].found() && hasDecimalPoint(t.unit) {
		l.note("In column %s, %s on line %d is read %s, going by its currency.", quote(name), quote(t.comma.text), t.comma.line, meaning(t.comma.text, english))
		return english, true
	}
	// Spreadsheets that write decimal commas separate cells with semicolons or tabs.
	return english, points && l.data.delimiter != ';' && l.data.delimiter != '\t' && !file[continental].found()
}

func meaning(cell string, reading convention) string {
	v := readValue(cell)
	if v.kind == Date {
		return [...]string{"with the month first", "with the day first"}[reading]
	}
	return fmt.Sprint("as ", v.readings[reading])
}

func ambiguity(cell string) string {
	fix := "save the numbers without thousands separators, and with more or fewer than three decimals"
	if readValue(cell).kind == Date {
		fix = "give dates=mdy or dates=dmy"
	}
	return fmt.Sprintf("is ambiguous: it can be read %s or %s, and the file does not settle which; %s",
		meaning(cell, english), meaning(cell, continental), fix)
}
