package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Debian keeps Go's licence among its documents, which a container may leave out too.
func TestNoticesNeedNoLicenceInGOROOT(t *testing.T) {
	b := builder{root: "../../..", env: []string{"GOOS=js", "GOARCH=wasm"}, files: map[string][]byte{}}
	goroot, err := b.goTool("env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	bare := t.TempDir()
	for _, name := range []string{"VERSION", "go.env", "lib", "pkg", "src"} {
		if err := os.Symlink(filepath.Join(goroot, name), filepath.Join(bare, name)); err != nil {
			t.Skip("this system makes no links:", err)
		}
	}
	t.Setenv("GOROOT", bare)
	if err := b.notices(); err != nil {
		t.Fatal(err)
	}
	want := "The Go Authors"
	if own, err := os.ReadFile(filepath.Join(goroot, "LICENSE")); err == nil {
		want = string(own)
	}
	_, text, _ := strings.Cut(string(b.files[noticesName]), "==== Go ====")
	if text, _, _ = strings.Cut(text, "===="); !strings.Contains(text, want) {
		t.Errorf("Go's licence is given as %q", text)
	}
}

func TestNoticesCreditWhatIsInsideModules(t *testing.T) {
	text, err := (&builder{root: "../../.."}).licences("./cmd/fieldlab")
	for _, want := range []string{"Stephen L. Moshier", "Bigelow & Holmes", "based in part on the work of the FreeType Team"} {
		if err != nil || !strings.Contains(string(text), want) {
			t.Errorf("the notices lack %q: %v", want, err)
		}
	}
}
