package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// output runs a program in a folder, and gives what it prints.
func output(t testing.TB, dir, program string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s%s", program, args, err, out, &complaints)
	}
	return string(out)
}

func TestTheArchiveRunsAnywhere(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it is the Linux archive")
	}
	t.Parallel()
	dir, elsewhere, name := t.TempDir(), t.TempDir(), "fieldlab-linux-"+runtime.GOARCH
	output(t, "..", "go", "run", "./internal/build/site", "-release", dir, "linux/"+runtime.GOARCH)
	output(t, dir, "tar", "xzf", name+".tar.gz")
	command := filepath.Join(elsewhere, "fieldlab") // as on a PATH
	if err := os.Symlink(filepath.Join(dir, name, "fieldlab"), command); err != nil {
		t.Fatal(err)
	}

	commit := "unknown commit"
	if _, err := os.Stat("../.git/HEAD"); err == nil {
		commit = "commit " + strings.TrimSpace(output(t, "..", "git", "rev-parse", "HEAD"))
	}
	if got := output(t, elsewhere, command, "version"); !strings.Contains(got, commit) {
		t.Errorf("the version is %q, which lacks %q", got, commit)
	}
	const link = "fn=sine&samples=500&a=lwpr"
	if got := output(t, elsewhere, command, "run", link); !strings.Contains(got, "LWPR") {
		t.Errorf("the link gives %q", got)
	}

	server := exec.CommandContext(t.Context(), command, "serve", "--addr", "127.0.0.1:0")
	server.Dir = elsewhere
	out, _ := server.StdoutPipe() // it fails only if asked twice
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it is killed with the test's context
	line, _ := bufio.NewReader(out).ReadString('\n')
	_, url, found := strings.Cut(strings.TrimSpace(line), " at ")
	if !found {
		t.Fatalf("serve says %q", line)
	}
	p := newTab(t)
	p.visit(url + "#" + link + quick)
	p.finish(link)
}
