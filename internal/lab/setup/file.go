package setup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"reflect"
	"slices"
	"unicode/utf8"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem/datafile"
)

// File is a data file at hand.
type File struct {
	Name string
	// Fingerprint tells its content from that of others, whatever its line ends.
	Fingerprint string

	// table is the file as it was last read, with options.
	table   *datafile.Table
	options datafile.Options
	content []byte
	// packed is the file as a link carries it, if it is small enough.
	packed string
}

// NewFile keeps a data file's content, to be read as a link says. The name is only for links and messages.
func NewFile(name string, content []byte) *File {
	hash := fnv.New32a()
	for part := range bytes.SplitSeq(bytes.TrimRight(bytes.TrimPrefix(content, []byte("\ufeff")), "\r\n"), []byte("\r")) {
		hash.Write(part)
	}
	f := &File{Name: name, Fingerprint: fmt.Sprintf("%08x", hash.Sum32()), content: content}
	if packed, fits := link.Pack(content); fits {
		f.packed = packed
	}
	return f
}

// Read gives the file's table.
func (f *File) Read(o datafile.Options) (*datafile.Table, error) {
	if f.table == nil || !reflect.DeepEqual(o, f.options) {
		t, err := datafile.Read(f.content, o)
		if err != nil {
			return nil, err
		}
		f.table, f.options = t, o
	}
	return f.table, nil
}

// IsUTF8 reports whether the file needs no encoding, such as one that was given for an earlier file.
func (f *File) IsUTF8() bool { return utf8.Valid(f.content) && bytes.IndexByte(f.content, 0) < 0 }

// ReadLike reads a file that should have some columns of another, which was read with these
// options. Its header need not be on the same line, and it may have been saved as UTF-8 instead.
func (f *File) ReadLike(o datafile.Options, columns []string) (*datafile.Table, error) {
	if f.IsUTF8() {
		o.Encoding = ""
	}
	if t, err := f.Read(o); o.Header == datafile.FindHeader || err == nil && t.Has(columns) {
		return t, err
	}
	o.Header = datafile.FindHeader
	return f.Read(o)
}

// Reading is how a link says that its file is to be read. Bad values are left out.
func Reading(pairs link.Pairs) datafile.Options {
	s := New(pairs.With("file", ""))
	for _, pair := range pairs {
		if row := s.Rows.Find(pair.Key); row != nil {
			_ = row.Give(pair.Value)
		}
	}
	return s.Reading
}

// CheckReading refuses a pair unless it rightly says how a model's data is to be read.
func CheckReading(pair link.Pair) error {
	if pair.Key == "categories" || !slices.Contains(ReadingKeys, pair.Key) {
		return errors.New("only encoding, header, missing and dates can be given here")
	}
	return New(link.Pairs{{Key: "file"}}).Rows.Find(pair.Key).Give(pair.Value)
}

// Attach makes a link learn from the file, which it carries or else knows by its fingerprint.
func (f *File) Attach(pairs link.Pairs) link.Pairs {
	pairs = pairs.Without("data", "fingerprint").With("file", f.Name)
	if f.packed == "" || f.unsettled(pairs) {
		return pairs.With("fingerprint", f.Fingerprint)
	}
	return pairs.With("data", f.packed)
}

// unsettled reports whether a link lacks the encoding or the header that the file needs.
// Such a link must not carry it, or it would be taken for a stored one, and upgraded.
func (f *File) unsettled(pairs link.Pairs) bool {
	_, err := f.Read(Reading(pairs))
	_, found := errors.AsType[*datafile.Error](err)
	return found
}

// AttachAsTest makes a link test on the file.
func (f *File) AttachAsTest(pairs link.Pairs) link.Pairs {
	return pairs.With("testfile", f.Name).With("testfingerprint", f.Fingerprint)
}

// Fingerprint is that of the data that a link was made with, or "" if it does not tell.
func Fingerprint(pairs link.Pairs) string {
	if content, err := link.Unpack(pairs.Get("data")); err == nil && pairs.Get("fingerprint") == "" {
		return NewFile("", content).Fingerprint
	}
	return pairs.Get("fingerprint")
}

// Mismatch warns if the file, which may be nil, is not the one that a link or a model knows.
func (f *File) Mismatch(fingerprint, whose string) []string {
	if f == nil || fingerprint == "" || fingerprint == f.Fingerprint {
		return nil
	}
	return []string{fmt.Sprintf("%s is not the data that %s was made with: its content differs, and so will the results.", f.Name, whose)}
}

// Is reports whether the file, which may be nil, is the one that a link asks for.
func (f *File) Is(name, fingerprint string) bool {
	return f != nil && (f.Fingerprint == fingerprint || fingerprint == "" && datafile.Plain(f.Name) == datafile.Plain(name))
}

// ErrNoFile is the cause of a fault whose link names a file and does not carry it.
var ErrNoFile = errors.New("the file is not at hand")

// fileFor finds the data that a link means: what it carries, or else the file at hand.
func (l *Loader) fileFor(name, packed, fingerprint string) (*File, *link.Fault) {
	name = cmp.Or(name, "data")
	switch {
	case packed == "" && l.File.Is(name, fingerprint), packed != "" && l.File != nil && l.File.packed == packed:
		return l.File, nil
	case packed == "":
		return nil, &link.Fault{Key: "file", Value: name, Cause: ErrNoFile}
	}
	content, err := link.Unpack(packed)
	if err != nil {
		return nil, &link.Fault{Key: "data", Value: packed, Cause: err}
	}
	return NewFile(name, content), nil
}

// Whole finds a link's data with all its columns, if the file is at hand, and otherwise as the link carries it.
func (l *Loader) Whole(pairs link.Pairs) (*File, *link.Fault) {
	if fingerprint := pairs.Get("fingerprint"); fingerprint != "" && l.File.Is("", fingerprint) {
		return l.File, nil
	}
	return l.fileFor(pairs.Get("file"), pairs.Get("data"), pairs.Get("fingerprint"))
}
