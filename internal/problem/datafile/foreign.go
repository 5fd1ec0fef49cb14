package datafile

import (
	"errors"
	"fmt"
	"strings"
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

// refuseForeign says what a file is, if it is plainly no table.
func refuseForeign(text string) error {
	for _, format := range otherFormats {
		if strings.HasPrefix(text, format[0]) {
			return fmt.Errorf("the file is %s; save the table as CSV", format[1])
		}
	}
	if strings.Contains(text, "\x00") {
		return blame("encoding", errors.New("the file is binary, not text; save the table as CSV, or give encoding=utf-16le if it is UTF-16 without a byte-order mark"))
	}
	return nil
}
