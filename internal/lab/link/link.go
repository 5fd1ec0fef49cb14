// Package link reads and writes the text of a link: key=value pairs in a URL's
// fragment or query. What the keys mean is package experiment's business.
package link

import (
	"slices"
	"strconv"
	"strings"
)

// Pair is one key with its value, both decoded.
type Pair struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Pairs are a link's pairs in order.
type Pairs []Pair

// Parse reads a whole URL, or just its pairs. Where the query and the fragment
// give the same key, the fragment wins. A plus sign stays a plus sign, and a
// percent sign that starts no escape stays as it is, so that formulas can be
// pasted raw.
func Parse(text string) Pairs {
	text = strings.TrimSpace(text)
	start := strings.IndexAny(text, "?#")
	isURL := strings.HasPrefix(text, "file:") || strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
	switch {
	case start < 0 && isURL:
		return nil
	case start < 0 || !isURL && strings.Contains(text[:start], "="):
		return split(text)
	}
	query, fragment, _ := strings.Cut(text[start:], "#")
	own := split(fragment)
	overridden := own.Map()
	return append(slices.DeleteFunc(split(strings.TrimPrefix(query, "?")), func(p Pair) bool {
		_, found := overridden[p.Key]
		return found || isTracker(p.Key)
	}), own...)
}

// isTracker knows the keys that mail and social sites add to any query.
func isTracker(key string) bool {
	return strings.HasPrefix(key, "utm_") || key == "fbclid" || key == "gclid"
}

func split(text string) Pairs {
	var pairs Pairs
	for part := range strings.SplitSeq(text, "&") {
		if strings.TrimSpace(part) != "" {
			key, value, _ := strings.Cut(part, "=")
			pairs = append(pairs, Pair{strings.TrimSpace(unescape(key)), unescape(value)})
		}
	}
	return pairs
}

func unescape(text string) string {
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c = byte(code)
				i += 2
			}
		}
		b.WriteByte(c)
	}
	return strings.ToValidUTF8(b.String(), "\uFFFD")
}

// String writes the pairs so that they survive a URL, a shell's single quotes
// and an HTML attribute, and are still readable.
func (pairs Pairs) String() string {
	var b strings.Builder
	for i, p := range pairs {
		if i > 0 {
			b.WriteByte('&')
		}
		escape(&b, p.Key, "-._") // no colon, or the link could start like a URL
		b.WriteByte('=')
		escape(&b, p.Value, "-._,:*/()")
	}
	return b.String()
}

// escape writes text with only letters, digits and the kept signs as they are.
func escape(b *strings.Builder, text, kept string) {
	const hex = "0123456789ABCDEF"
	for _, c := range []byte(text) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte(kept, c) >= 0 {
			b.WriteByte(c)
		} else {
			b.Write([]byte{'%', hex[c>>4], hex[c&15]})
		}
	}
}

// Map gives each key's last value.
func (pairs Pairs) Map() map[string]string {
	values := make(map[string]string, len(pairs))
	for _, p := range pairs {
		values[p.Key] = p.Value
	}
	return values
}

// Get gives a key's value, or "" if it has none.
func (pairs Pairs) Get(key string) string { return pairs.Map()[key] }

// Has reports whether a key is given, even with no value.
func (pairs Pairs) Has(key string) bool {
	return slices.ContainsFunc(pairs, func(p Pair) bool { return p.Key == key })
}

// With returns a copy in which key has the given value.
func (pairs Pairs) With(key, value string) Pairs {
	return append(pairs.Without(key), Pair{key, value})
}

// Without returns a copy that lacks the given keys.
func (pairs Pairs) Without(keys ...string) Pairs {
	return pairs.Keep(func(key string) bool { return !slices.Contains(keys, key) })
}

// Keep returns a copy with only the keys that are wanted.
func (pairs Pairs) Keep(wanted func(key string) bool) Pairs {
	return slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return !wanted(p.Key) })
}

// Lanes are the keys that name a lane's learner.
var Lanes = []string{"a", "b", "c", "d"}

// IsLane reports whether a key is one of those.
func IsLane(key string) bool { return slices.Contains(Lanes, key) }

// OfLane reports whether a key names a lane's learner or one of its settings, as a.pop does.
func OfLane(key string) bool {
	id, _, _ := strings.Cut(key, ".")
	return IsLane(id)
}
