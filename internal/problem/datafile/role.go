package datafile

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// role is what a column seems to be for, going by its name and its values.
type role int

const (
	unusable   role = iota // empty, or text of many different words
	constant               // but for rounding
	personal               // a few words, under a name such as "surname" or "remarks"
	identifier             // it differs from row to row, and its name says that it tells them apart
	counter                // it is 1, 2, 3… but may be a measurement
	clock                  // a log's time stamps, which the next log will not share
	elapsed                // a time that rises from row to row, on which the output may depend
	fewWords               // a category, if they repeat
	category               // the options or the file declare it one
	measurement
)

// role is a column's own, unless the options make it a category.
func (t *Table) role(c *Column) role {
	if c.declared != nil && c.Few || t.namesCategory(c.Name) {
		return category
	}
	return c.role
}

func (c *Column) findRole() role {
	switch {
	case c.Faulty && !isKey(c.Name):
		return measurement // so that its problem is reported
	case c.Few && (isRemarks(c.Name) || len(c.levels) > 2 && isPersonal(c.Name)):
		return personal
	case c.Few:
		return fewWords
	case c.Kind == Text || c.declared != nil:
		return unusable
	}
	p := profileOf(c.Values)
	named := slices.Contains(counterNames, strings.ToLower(c.Name))
	switch timing := c.timing(p); {
	case p.low < p.high && timing != measurement:
		return timing
	case p.low == p.high || c.Kind == Number && IsConstant(c.Values):
		return constant
	case !p.whole || c.Kind == Date:
	case c.label || named && p.rises == p.steps || (named || isKey(c.Name)) && c.isDistinct():
		return identifier
	case p.fromOne || c.counts(p):
		return counter
	}
	return measurement
}

// profile sums up the values of a column that are not missing.
type profile struct {
	low, high float64
	whole     bool
	even      bool // every step is the same
	fromOne   bool // they are their rows' numbers, from 0 or 1
	// Of the steps from one value to the next, how many rise, rise by 1, and fall.
	steps, rises, ones, falls int
}

func profileOf(values []float64) profile {
	p, last, fromZero := profile{low: math.Inf(1), high: math.Inf(-1), whole: true, even: true, fromOne: true}, math.NaN(), true
	step := 0.0
	for row, v := range values {
		if math.IsNaN(v) {
			continue
		}
		p.low, p.high, p.whole = min(p.low, v), max(p.high, v), p.whole && v == math.Trunc(v)
		fromZero, p.fromOne = fromZero && v == float64(row), p.fromOne && v == float64(row+1)
		if v == last+1 {
			p.ones++
		}
		if v > last {
			p.rises++
		} else if v < last {
			p.falls++
		}
		if !math.IsNaN(last) {
			p.even, step = p.even && (p.steps == 0 || v-last == step), v-last
			p.steps++
		}
		last = v
	}
	if p.fromOne = p.fromOne || fromZero; p.low > p.high {
		p.low, p.high = 0, 0
	}
	return p
}

// enoughSteps is how many it takes to tell a clock or a counter from values that happen to rise.
const enoughSteps = 9

// counts reports whether whole numbers are a sequence number, which may skip, wrap round or start anywhere.
func (c *Column) counts(p profile) bool {
	const lastYear = 2200
	if p.steps < enoughSteps {
		return false
	}
	if p.rises == p.steps && (onlyNames(c.Name, sequenceNames, numberWords) || isKey(c.Name)) {
		return true
	}
	if hasName(c.Name, sequenceNames) || isKey(c.Name) {
		return 10*p.ones >= 8*p.steps && p.high-p.low > enoughSteps
	}
	return 10*p.ones >= 9*p.steps && p.falls == 0 && p.low > lastYear
}

// IsConstant reports whether values differ only by rounding: in the last digits of a float64, as
// a few roundings of one number to a float32 or to six digits do, or as residues about zero.
func IsConstant(values []float64) bool {
	const doubleRounding, singleRounding, residue = 1e-14, 2e-6, 1e-14
	p := profileOf(values)
	switch span, size := p.high-p.low, max(p.high, -p.low); {
	case span <= doubleRounding*size, size < residue && p.low <= 0 && p.high >= 0:
		return true
	case p.whole || span > singleRounding*size:
		return false
	}
	different, _ := countDistinct(values)
	return different <= MaxLevels && 2*different <= p.steps+1
}

// countDistinct counts the different values among the first thousand that are not missing, and those.
func countDistinct(values []float64) (different, of int) {
	seen := map[float64]bool{}
	for i := 0; i < len(values) && of < 1000; i++ {
		if !math.IsNaN(values[i]) {
			seen[values[i]] = true
			of++
		}
	}
	return len(seen), of
}

// isDistinct reports whether hardly any value comes twice.
func (c *Column) isDistinct() bool {
	different, of := countDistinct(c.Values)
	return 10*different >= 9*of
}

var (
	counterNames  = []string{"index", "idx", "id", "row", "rows", "rowid", "rownames", "no", "no.", "nr", "obs", "#", "unnamed: 0"}
	sequenceNames = strings.Fields("seq sequence seqno counter frame packet sample record line index idx scan msg message loop")
	keyWords      = strings.Fields("id key serial phone telephone tel ssn isbn barcode zip postcode")
	numberWords   = strings.Fields("no nr num number field header")
	personalNames = strings.Fields("name surname firstname lastname fullname username email mail phone telephone address")
	personWords   = strings.Fields("first last full given family user customer client patient student employee person contact owner e home number")
	remarkNames   = strings.Fields("comment comments note notes remark remarks")
	// numberedThings are those whose "number" is a key, unlike Reynolds's.
	numberedThings    = strings.Fields("sample record row case subject patient customer order item invoice ticket account member")
	circumstanceNames = strings.Fields("year yr quarter month mon week weekday day doy dayofweek dayofyear date hour hr minute timestamp trial run rep replicate fold seed")
)

// nameParts cuts a name such as "field.header.seq" or "SampleTime (s)" into words in lower case, without a unit in brackets.
func nameParts(name string) []string {
	if at := strings.IndexAny(name, "(["); at > 0 {
		name = name[:at]
	}
	var spaced []rune
	for _, r := range name {
		if n := len(spaced); n > 0 && unicode.IsUpper(r) && unicode.IsLower(spaced[n-1]) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, r)
	}
	return strings.FieldsFunc(strings.ToLower(string(spaced)), func(r rune) bool { return !unicode.IsLetter(r) })
}

// hasName reports whether one of a name's words is among some.
func hasName(name string, some []string) bool {
	return slices.ContainsFunc(nameParts(name), func(part string) bool { return slices.Contains(some, part) })
}

// onlyNames reports whether a name has one of some words, and otherwise only fillers.
func onlyNames(name string, some, fillers []string) bool {
	return hasName(name, some) && !slices.ContainsFunc(nameParts(name), func(part string) bool { return !slices.Contains(some, part) && !slices.Contains(fillers, part) })
}

// isPersonal tells "First name" from "Product name".
func isPersonal(name string) bool { return onlyNames(name, personalNames, personWords) }

func isRemarks(name string) bool { return hasName(name, remarkNames) }

// isKey reports whether a name such as customer_id, SampleID or "id of site" says that its column tells rows apart.
func isKey(name string) bool {
	parts := nameParts(name)
	if len(parts) == 2 && (parts[1] == "no" || parts[1] == "nr" || slices.Contains(numberedThings, parts[0]) && slices.Contains(numberWords, parts[1])) {
		return true
	}
	return len(parts) > 0 && (slices.Contains(keyWords, parts[0]) || slices.Contains(keyWords, parts[len(parts)-1]))
}

// isCircumstance reports whether a column says when a row was measured, rather than what.
func (c *Column) isCircumstance() bool {
	return slices.Contains(circumstanceNames, strings.ToLower(c.Name)) && profileOf(c.Values).whole
}
