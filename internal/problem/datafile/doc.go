// Package datafile reads CSV and TSV files as people really save them, and picks
// a learner's inputs and output from the columns. docs/data-files.md lists the
// forms it accepts.
//
// [Read] decodes the bytes (decode.go), works out from the first lines what
// separates the cells (delimiter.go) and where the data and the header are
// (layout.go, header.go), and then reads every row (rows.go), keeping only numbers.
//
// Two conventions exist for numbers (1,234.5 and 1.234,5) and two for dates
// (month first and day first). Every cell is read both ways, and one that only
// makes sense one way is evidence for its column (column.go).
//
// ARFF files declare their own layout (arff.go), and a grid has axes where a
// table has a header (axes.go). Rows of another shape are refused (shape.go).
//
// Each column then gets a role, such as a counter or a clock (role.go, clock.go),
// by which the columns that the user does not name are chosen (defaults.go).
//
// Nothing is guessed in silence. A decision that could be wrong is in Notes; a
// column that cannot be read carries a Problem, which becomes an error only if
// the column is used.
package datafile
