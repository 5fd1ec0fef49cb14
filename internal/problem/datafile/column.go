package datafile

import (
	"cmp"
	"fmt"
	"math"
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

	unit      string // of the first number
	otherUnit place
}

func (t *tally) empty() bool { return t.cells == [3]int{} }

// add takes the cell of the given row, in a table of at most capacity rows.
func (t *tally) add(cell place, row, capacity int) {
	v := readValue(cell.text)
	if t.values == nil && v.numeric() {
		t.values, t.unit = make([]float64, row, capacity), v.unit
		for i := range t.values {
			t.values[i] = math.NaN()
		}
	}
	if t.values != nil {
		t.values = append(t.values, v.readings[english])
	}
	if v.missing {
		return
	}
	t.cells[v.kind]++
	t.first[v.kind].keepFirst(cell)
	switch {
	case v.kind == Text:
		return
	case !v.makesSense(continental):
		t.only[english].keepFirst(cell)
	case !v.makesSense(english):
		t.only[continental].keepFirst(cell)
	case v.readings[english] != v.readings[continental]:
		if t.ambiguous.keepFirst(cell); !t.comma.found() && strings.Contains(cell.text, ",") {
			t.comma = cell
		}
	}
	if v.unit != t.unit {
		t.otherUnit.keepFirst(cell)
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
		if kind := t.kind(); t.cells[Number] == 0 || t.cells[Date] == 0 {
			e[kind][english].keepFirst(t.only[english])
			e[kind][continental].keepFirst(t.only[continental])
		}
	}
	return e
}

// conclude makes the column, and says by which convention its values must be read.
func (t *tally) conclude(name string, file evidence, l *layout) (Column, convention) {
	kind := t.kind()
	refuse := func(cell place, cause string) (Column, convention) {
		problem := fmt.Sprintf("line %d, column %s: %s %s", cell.line, quote(name), quote(cell.text), cause)
		return Column{Name: name, Kind: Text, Problem: problem, Faulty: kind != Text, dates: kind == Date}, english
	}
	other := Date - kind
	switch {
	case t.empty():
		return Column{Name: name, Kind: Text, Problem: "column " + quote(name) + " has no values"}, english
	case kind == Text:
		return refuse(t.first[Text], "is text, not a number or a date such as 2024-12-31")
	case t.first[Text].found() || t.first[other].found():
		return refuse(cmp.Or(t.first[Text], t.first[other]), "is not a "+kind.String()+"; correct it, or write NA to leave the row out")
	case t.otherUnit.found():
		return refuse(t.otherUnit, unlike(t.first[kind], "has another unit than"))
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
	if t.unit != "" {
		l.note("Column %s is read without its %s sign.", quote(name), t.unit)
	}
	if kind == Number && strings.HasPrefix(t.first[Number].text, "(") {
		l.note("In column %s, a number in brackets is read as negative.", quote(name))
	}
	return Column{Name: name, Kind: kind, Values: t.values, dates: kind == Date}, reading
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
	case t.only[english].found() || !t.ambiguous.found():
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
		fix = "write dates as 2024-12-31"
	}
	return fmt.Sprintf("is ambiguous: it can be read %s or %s, and the file does not settle which; %s",
		meaning(cell, english), meaning(cell, continental), fix)
}
