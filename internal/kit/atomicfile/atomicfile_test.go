package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, content string, neighbours int) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != content || len(entries) != 1+neighbours {
		t.Errorf("%s holds %q among %v, want %q", path, got, entries, content)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	path, alias := filepath.Join(dir, "file"), filepath.Join(dir, "alias")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	must(t, os.Symlink(path, alias))
	must(t, Check(alias))
	expect(t, path, "old", 1)
	must(t, Write(alias, []byte("new")))
	expect(t, path, "new", 1)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is now %v, %v", info, err)
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, Write(path, []byte("old")))
	d, err := find(path)
	must(t, err)
	if d.withTemporary(func(temporary *os.File) error {
		return errors.Join(temporary.Close(), d.replace(temporary, []byte("new")))
	}) == nil {
		t.Error("writing to a closed file succeeded")
	}
	expect(t, path, "old", 0)
}

func TestCheckNamesTheFileAndTheCause(t *testing.T) {
	dir := t.TempDir()
	for path, cause := range map[string]string{dir: "is a directory", filepath.Join(dir, "no", "file"): "does not exist"} {
		if err := Check(path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}
