package ebitentrim

import (
	"strings"
	"testing"
)

const caller = `package debug

import (
	"go/build"
	"sync"
)

var once sync.Once

func FirstCaller() string {
	if true {
		return build.Default.GOOS
	}
	return ""
}

func Kept() {}
`

func TestAFunctionTakesItsImportsWithIt(t *testing.T) {
	trimmed, err := trim("internal/debug/caller.go", []byte(caller))
	if err != nil {
		t.Fatal(err)
	}
	for text, wanted := range map[string]bool{"go/build": false, "GOOS": false, `"sync"`: true, "func Kept": true, `panic("FirstCaller is left out`: true} {
		if strings.Contains(string(trimmed), text) != wanted {
			t.Errorf("%s should be there: %t\n%s", text, wanted, trimmed)
		}
	}
}

func TestAnotherEbitenIsRefused(t *testing.T) {
	_, err := trim("internal/debug/caller.go", []byte(strings.ReplaceAll(caller, "FirstCaller", "Renamed")))
	if err == nil || !strings.Contains(err.Error(), "FirstCaller") {
		t.Error("a renamed function gives", err)
	}
	if err := Write(t.TempDir(), t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "no longer uses") {
		t.Error("a moved file gives", err)
	}
}
