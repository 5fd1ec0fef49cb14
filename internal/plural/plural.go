// Package plural writes counts for captions and messages.
package plural

import "strconv"

// Count is "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
