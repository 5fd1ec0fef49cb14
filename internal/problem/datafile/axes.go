package datafile

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A first row of numbers may yet be a header: pandas' 0, 1, 2, or an axis of a grid.

// isNumberedHeader recognises ",0,1,2", which pandas writes over unnamed
// columns, and "country,2023,2024".
func isNumberedHeader(r sampled) bool {
	if len(r.cells) < 3 || r.values[0].numeric() {
		return false
	}
	first, counts := counting(r.cells[1:])
	return counts && (first == 0 && r.cells[0] == "" || 1800 <= first && first <= 2100)
}

// counting reports whether the cells are whole numbers that count up, and from where.
func counting(cells []string) (first int, counts bool) {
	first, _ = strconv.Atoi(cells[0])
	for i, cell := range cells {
		if cell != strconv.Itoa(first+i) {
			return 0, false
		}
	}
	return first, true
}

// countsColumns recognises a first row such as 0,1,2 that is unlike the data below it.
func countsColumns(rows []sampled) bool {
	first, counts := counting(rows[0].cells)
	if !counts || len(rows) < 4 || len(rows[0].cells) < 2 || first > 1 && len(rows[0].cells) < 3 {
		return false
	}
	anyWhole := slices.ContainsFunc(rows[1:], func(r sampled) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { _, err := strconv.Atoi(cell); return err == nil })
	})
	return columnsApart(rows) > 0 || first == 0 && !anyWhole && !isAxis(down(rows, 0))
}

// columnsApart counts the columns whose first value lies further from the others than any of those do from each other.
func columnsApart(rows []sampled) (count int) {
	for i, v := range rows[0].values {
		others := slices.DeleteFunc(down(rows[1:], i), math.IsNaN)
		if len(others) < 3 {
			continue
		}
		slices.Sort(others)
		widest := 0.0
		for k := 1; k < len(others); k++ {
			widest = max(widest, others[k]-others[k-1])
		}
		if max(others[0]-v.either(), v.either()-others[len(others)-1]) > 3*widest {
			count++
		}
	}
	return count
}

// down gives a column's numbers, with NaN for any other cell.
func down(rows []sampled, column int) []float64 {
	numbers := slices.Repeat([]float64{math.NaN()}, len(rows))
	for n, r := range rows {
		if column < len(r.values) {
			numbers[n] = r.values[column].either()
		}
	}
	return numbers
}

// isAxis reports whether there are several numbers, which all rise or all fall. A few may be NaN.
func isAxis(cells []float64) bool {
	numbers := slices.DeleteFunc(slices.Clone(cells), math.IsNaN)
	if len(numbers) < 3 || 4*len(numbers) < 3*len(cells) {
		return false
	}
	for i := 1; i < len(numbers); i++ {
		if step := cmp.Compare(numbers[i], numbers[i-1]); step == 0 || step != cmp.Compare(numbers[1], numbers[0]) {
			return false
		}
	}
	return true
}

// findGrid looks for axes in the first row and the first column. They make a grid if
// the corner is empty, or names both as in "speed\load"; otherwise the user must say.
func (l *layout) findGrid(rows []sampled) error {
	top := rows[0]
	if top.filled == l.filled-1 { // aligned columns cannot show an empty corner, and R leaves it out
		top.cells, top.values, top.filled = slices.Insert(slices.Clone(top.cells), 0, ""), slices.Insert(slices.Clone(top.values), 0, readValue("")), l.filled
	}
	var across []float64
	for _, cell := range top.cells[1:max(top.filled, 1)] {
		across = append(across, readValue(cell).either())
	}
	if top.filled != l.filled || !isAxis(across) || !isAxis(down(rows[1:], 0)) {
		return nil
	}
	rowName, columnName, namesBoth := strings.Cut(top.cells[0], `\`)
	fromPandas := rows[1].cells[0] == "0" && rows[2].cells[0] == "1" && isNumberedHeader(top)
	switch corner := top.values[0]; {
	case fromPandas || corner.numeric() && 2*columnsApart(rows) < len(across) || !corner.missing && !namesBoth && l.options.EveryRow:
		return nil
	case !corner.missing && !namesBoth:
		var header any = top.line
		if corner.numeric() {
			header = None
		}
		return headerError(header, "the table looks like a grid, with its axes in line %d and the first column; to learn its values from the two axes, "+
			"empty its first cell, %s. To read it as plain columns, give header=%v", top.line, quote(top.cells[0]), header)
	case corner.missing:
		rowName, columnName = "row", "column"
	}
	l.header = []string{strings.TrimSpace(rowName), strings.TrimSpace(columnName), "value"}
	l.names, l.axis, l.data = l.header, top.cells[:top.filled], rows[1].before
	l.note("The table is read as a grid, with its axes in line %d and the first column, and a sample for each other cell. "+
		"header=%d reads it as plain columns.", top.line, top.line)
	return nil
}
