package wasmtidy

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Env = env
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// The browser tests hold the real programs to the command line's results too.
func TestATidyProgramDoesWhatTheNativeOneDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "control.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", path, "./testdata/control")
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	tidy, err := Tidy(module)
	if err != nil {
		t.Fatal(err)
	}
	jumps := func(module []byte) int { return bytes.Count(module, []byte{opSet, 0, opBr}) }
	if jumps(tidy)*4 > jumps(module) {
		t.Errorf("%d of %d jumps still set pc; has the linker's layout changed?", jumps(tidy), jumps(module))
	}

	if !bytes.Contains(module, []byte("runtime/panic.go")) || bytes.Contains(tidy, []byte("runtime/panic.go")) {
		t.Error("the files' names were not blanked; has the runtime's table changed?")
	}

	node, err := exec.LookPath("node")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("running the tidy program needs Node")
	}
	if err := os.WriteFile(path, tidy, 0o644); err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(output(t, nil, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	got := output(t, []string{}, node, "--stack-size=8192", runner, path)
	if want := output(t, nil, "go", "run", "./testdata/control"); got != want {
		t.Errorf("the tidy program printed\n%s\nand the native one\n%s", got, want)
	}
}

func FuzzTidy(f *testing.F) {
	// Two pieces: the second jumps to itself, and on to the first.
	body := []byte{
		0, opLoop, void, opBlock, void, opBlock, void, opGet, 0, opBrTable, 1, 0, 1, opEnd, opEnd,
		opGet, 0, opIf, void, opConst, 1, opSet, 0, opBr, 1, opEnd, opConst, 0, opSet, 0, opBr, 0, opEnd, opUnreachable, opEnd,
	}
	if parseFunction(body) == nil {
		f.Fatal("the seed is not a function with jumps")
	}
	f.Add(body)
	f.Fuzz(func(t *testing.T, body []byte) {
		if function := parseFunction(body); function != nil && !bytes.HasSuffix(function.withDirectJumps(), function.after) {
			t.Error("the function lost its end")
		}
	})
}
