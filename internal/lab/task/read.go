package task

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/problem/datafile"
)

// ReadData takes in the content of a data file.
func ReadData(r io.Reader) ([]byte, error) { return readAtMost(r, datafile.MaxBytes, "data") }

// ReadModel reads a model file.
func ReadModel(r io.Reader) (*model.Model, error) {
	text, err := readAtMost(r, model.MaxFileBytes, "a model")
	if err != nil {
		return nil, err
	}
	return saved.Decode(text)
}

// readAtMost refuses a file that is too large unread, and a stream as soon as
// it passes the limit.
func readAtMost(r io.Reader, limit int64, what string) ([]byte, error) {
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MB for %s", limit>>20, what)
	var content bytes.Buffer
	if file, isFile := r.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > limit {
				return nil, tooLarge
			}
			content.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	size, err := content.ReadFrom(io.LimitReader(r, limit+1))
	if size > limit {
		return nil, tooLarge
	}
	return content.Bytes(), err
}
