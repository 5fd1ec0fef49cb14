package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	// MaxPacked is the most characters of data that Pack puts in a link. Mail
	// and chat programs cut longer ones.
	MaxPacked = 6000
	// MaxUnpacked is the most bytes that a link's data may unpack to.
	MaxUnpacked = 1 << 20
)

// Pack compresses a file for a link, as raw DEFLATE in URL-safe base64. It
// reports false if the file is too large to travel that way.
func Pack(file []byte) (string, bool) {
	if len(file) > MaxUnpacked {
		return "", false
	}
	var packed bytes.Buffer
	// The level is valid and a buffer takes every write, so nothing here fails.
	w, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = w.Write(file)
	_ = w.Close()
	text := base64.RawURLEncoding.EncodeToString(packed.Bytes())
	return text, len(text) <= MaxPacked
}

// Unpack reverses Pack.
func Unpack(text string) ([]byte, error) {
	packed := base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(text))
	file, err := io.ReadAll(io.LimitReader(flate.NewReader(packed), MaxUnpacked+1))
	switch {
	case err != nil:
		return nil, errors.New("the packed data is damaged; the link may have been cut short")
	case len(file) > MaxUnpacked:
		return nil, fmt.Errorf("the packed data unpacks to more than the limit of %d bytes", MaxUnpacked)
	}
	return file, nil
}

// Names reads a list of column names: commas between them, and double quotes
// round a name that holds a comma, as in CSV.
func Names(value string) []string {
	r := csv.NewReader(strings.NewReader(value))
	r.LazyQuotes, r.TrimLeadingSpace = true, true
	names, _ := r.Read() // with lazy quotes, only an empty list fails
	return names
}

// JoinNames reverses Names.
func JoinNames(names []string) string {
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll([][]string{names}) // a builder takes every write
	return strings.TrimSuffix(b.String(), "\n")
}
