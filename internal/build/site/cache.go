package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

// ownHash changes with any code that this program runs, the learners' included.
var ownHash = sync.OnceValues(func() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(self)
	return fmt.Sprintf("%.8x", sha256.Sum256(program)), err
})

// cached keeps what is derived from a link's runs, in bin/derived, for as long as the code is the same.
func (b *builder) cached(link string, derive func(link string) ([]byte, error)) ([]byte, error) {
	code, err := ownHash()
	if err != nil {
		return nil, err
	}
	all := filepath.Join(b.root, "bin", "derived")
	path := filepath.Join(all, code, fmt.Sprintf("%.8x", sha256.Sum256([]byte(link))))
	if content, err := os.ReadFile(path); err == nil {
		return content, nil
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		if err := errors.Join(os.RemoveAll(all), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
			return nil, err
		}
	}
	content, err := derive(link)
	if err != nil {
		return nil, err
	}
	return content, os.WriteFile(path, content, 0o644)
}
