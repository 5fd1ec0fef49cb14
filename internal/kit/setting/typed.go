package setting

import (
	"fmt"
	"regexp"
	"strings"
)

// Notations other than a link's. Thousands come in threes, after a first group that is not 0.
var (
	decimalComma = regexp.MustCompile(`^[-−+]?(\d*|[1-9]\d{0,2}(\.\d{3})+),\d+([eE][-+]?\d+)?$`)
	commaGroups  = regexp.MustCompile(`^[-−+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	pointGroups  = regexp.MustCompile(`^[-−+]?[1-9]\d{0,2}(\.\d{3})+$`)
	spacedGroups = regexp.MustCompile(`^[-−+]?[1-9]\d{0,2}([\p{Zs}'’]\d{3})+([.,]\d+)?$`)
	spacers      = regexp.MustCompile(`[\p{Zs}'’]`)
)

// Typed spells a number that a person has typed as a link spells it: "0,5" is
// 0.5, and "2,500" is 2500 for a count. It refuses one that has two readings
// which the field would take. Any other text is given back as it is.
func (f *Field) Typed(text string) (string, error) {
	if !f.numeric() {
		return text, nil
	}
	bare := strings.TrimSpace(text)
	if spacedGroups.MatchString(bare) {
		bare = spacers.ReplaceAllString(bare, "")
	}
	fraction := strings.NewReplacer(".", "", ",", ".").Replace(bare)
	whole := strings.ReplaceAll(bare, ",", "")
	switch comma, grouped := decimalComma.MatchString(bare), commaGroups.MatchString(bare); {
	case comma && grouped && f.Kind == KindReal:
		small, smallErr := f.spell(fraction)
		large, largeErr := f.spell(whole)
		if smallErr != nil {
			return whole, nil
		} else if largeErr == nil {
			return "", fmt.Errorf("%s may mean %s or %s; type one of those", bare, small, large)
		}
		return fraction, nil
	case grouped:
		return whole, nil
	// To a real field "2.500" is 2.5, as the page itself writes numbers.
	case comma, pointGroups.MatchString(bare) && (f.Kind == KindInt || strings.Count(bare, ".") > 1):
		return fraction, nil
	}
	return bare, nil
}
