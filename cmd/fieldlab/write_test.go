package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func expectAlone(t *testing.T, path, content string, neighbours int) {
	t.Helper()
	got, err := os.ReadFile(path)
	workdir{T: t}.must(err)
	entries, err := os.ReadDir(filepath.Dir(path))
	workdir{T: t}.must(err)
	if string(got) != content || len(entries) != 1+neighbours {
		t.Errorf("%s holds %q among %v, want %q", path, got, entries, content)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	path, alias := filepath.Join(dir, "file"), filepath.Join(dir, "alias")
	workdir{T: t}.must(os.WriteFile(path, []byte("old"), 0o600))
	workdir{T: t}.must(os.Symlink(path, alias))
	workdir{T: t}.must(checkWritable(alias))
	expectAlone(t, path, "old", 1)
	workdir{T: t}.must(writeWhole(alias, []byte("new")))
	expectAlone(t, path, "new", 1)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is now %v, %v", info, err)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	workdir{T: t}.must(writeWhole(path, []byte("old")))
	d, err := findDestination(path)
	workdir{T: t}.must(err)
	if d.withTemporary(func(temporary *os.File) error {
		return errors.Join(temporary.Close(), d.replace(temporary, []byte("new")))
	}) == nil {
		t.Error("writing to a closed file succeeded")
	}
	expectAlone(t, path, "old", 0)
}

func TestCheckNamesTheFileAndTheCause(t *testing.T) {
	dir := t.TempDir()
	for path, cause := range map[string]string{dir: "is a directory", filepath.Join(dir, "no", "file"): "does not exist"} {
		if err := checkWritable(path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}
