package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// writing is held for as long as a temporary file exists.
var writing sync.Mutex

// haltWrites waits until no temporary file exists, and blocks every later check and
// write, so that the program can exit without leaving one behind.
func haltWrites() { writing.Lock() }

// checkWritable finds out whether writeWhole could write a file, and changes nothing.
func checkWritable(path string) error {
	d, err := findDestination(path)
	if err == nil && !d.isStream() {
		err = d.withTemporary(func(*os.File) error { return nil })
	}
	return cannotWrite(path, err)
}

// writeWhole replaces a file's content, whole or not at all. It follows a symbolic link
// and keeps the file's permissions. A device or a pipe is simply written to.
func writeWhole(path string, content []byte) error {
	d, err := findDestination(path)
	switch {
	case err != nil:
	case d.isStdout():
		_, err = os.Stdout.Write(content)
	case d.isStream():
		err = os.WriteFile(path, content, 0)
	default:
		err = d.withTemporary(func(temporary *os.File) error { return d.replace(temporary, content) })
	}
	return cannotWrite(path, err)
}

// destination is a place to write to, and what is there now, if anything.
type destination struct {
	path string
	old  fs.FileInfo
}

func findDestination(path string) (destination, error) {
	old, err := os.Stat(path)
	d := destination{path, old}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return d, nil
	case err != nil:
		return d, err
	case old.IsDir():
		return d, errors.New("it is a directory")
	case d.isStream():
		return d, nil
	}
	// Renaming would get round a file's being read-only.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return d, err
	}
	file.Close()
	d.path, err = filepath.EvalSymlinks(path)
	return d, err
}

func (d destination) isStream() bool {
	return d.old != nil && (!d.old.Mode().IsRegular() || d.isStdout())
}

func (d destination) isStdout() bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && d.old != nil && os.SameFile(d.old, stdout)
}

func (d destination) withTemporary(use func(*os.File) error) error {
	writing.Lock()
	defer writing.Unlock()
	dir, _ := filepath.Split(d.path)
	temporary, err := os.OpenFile(dir+".fieldlab-"+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("its directory does not exist")
	} else if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	defer temporary.Close()
	return use(temporary)
}

func (d destination) replace(temporary *os.File, content []byte) error {
	if d.old != nil {
		_ = temporary.Chmod(d.old.Mode().Perm()) // not every file system has permissions
	}
	if _, err := temporary.Write(content); err != nil {
		return err
	}
	if err := errors.Join(temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), d.path)
}

// cannotWrite names the user's file, and not the temporary one.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, found := errors.AsType[*fs.PathError](err); found {
		err = inner.Err
	} else if inner, found := errors.AsType[*os.LinkError](err); found {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
