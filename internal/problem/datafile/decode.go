package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// otherFormats are the files that people mistake for CSV, by how they start.
var otherFormats = [][2]string{
	{"PK\x03\x04", "a workbook or a zip archive"},
	{"\xd0\xcf\x11\xe0", "an Excel workbook"},
	{"\x1f\x8b", "compressed with gzip"},
	{"%PDF", "a PDF document"},
	{"<!DOCTYPE", "a web page"}, {"<!doctype", "a web page"}, {"<html", "a web page"}, {"<?xml", "XML"},
	{`{"`, "JSON"}, {"[{", "JSON"}, {"[[", "JSON"}, {"{\n", "JSON"}, {"[\n", "JSON"},
}

// decode turns bytes into text: by their byte-order mark, else as UTF-8, else as Windows-1252.
func decode(data []byte) (string, error) {
	for _, format := range otherFormats {
		if bytes.HasPrefix(data, []byte(format[0])) {
			return "", fmt.Errorf("the file is %s; save the table as CSV", format[1])
		}
	}
	if !utf8.Valid(data) {
		var err error
		if data, _, err = transform.Bytes(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), data); err != nil {
			return "", fmt.Errorf("the file is not readable text: %w", err)
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("the file holds zero bytes, so it is not text, or is UTF-16 without a byte-order mark; save it as CSV in UTF-8")
	}
	// Files from DOS end in Ctrl-Z.
	return strings.TrimSuffix(strings.TrimLeft(string(data), "\ufeff"), "\x1a"), nil
}
