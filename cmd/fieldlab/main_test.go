package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"fieldlab/sim/result"
)

// TestMain makes the test binary the command itself, when it is called by that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "fieldlab" {
		main()
	}
	m.Run()
}

// workdir is an empty directory in which to run the command.
type workdir struct {
	*testing.T
	dir string
}

func newWorkdir(t *testing.T) workdir { return workdir{t, t.TempDir()} }

func (d workdir) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d workdir) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	d.must(err)
	cmd := exec.CommandContext(d.Context(), self, args...)
	cmd.Args[0], cmd.Dir = "fieldlab", d.dir
	return cmd
}

// ending is how a command ended.
type ending struct {
	stdout, stderr string
	code           int
}

// start runs a command, and gives a function that waits for its end.
func (d workdir) start(cmd *exec.Cmd) func() ending {
	var stdout, stderr bytes.Buffer
	if cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &stderr
	}
	d.must(cmd.Start())
	return func() ending {
		_ = cmd.Wait() // the exit code tells
		return ending{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	}
}

func (d workdir) try(args ...string) ending { return d.start(d.command(args...))() }

// do runs a command that must succeed.
func (d workdir) do(args ...string) ending {
	d.Helper()
	end := d.try(args...)
	if end.code != 0 {
		d.Fatalf("%v exits %d: %s", args, end.code, end.stderr)
	}
	return end
}

func (d workdir) report(args ...string) (report result.Report) {
	d.Helper()
	d.must(json.Unmarshal([]byte(d.do(append([]string{"run", "--json"}, args...)...).stdout), &report))
	return report
}

func (d workdir) says(text string, phrases ...string) {
	d.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			d.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func (d workdir) fails(end ending, code int, phrases ...string) {
	d.Helper()
	if d.says(end.stderr, phrases...); end.code != code {
		d.Errorf("the exit code is %d, want %d: %s", end.code, code, end.stderr)
	}
}

func (d workdir) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.dir, name)
}

func (d workdir) write(name, content string) {
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	d.must(os.WriteFile(d.path(name), []byte(content), 0o644))
}

func (d workdir) read(name string) string {
	d.Helper()
	content, err := os.ReadFile(d.path(name))
	d.must(err)
	return string(content)
}

// holds checks the names of all the directory's files, in order.
func (d workdir) holds(want ...string) {
	d.Helper()
	entries, err := os.ReadDir(d.dir)
	d.must(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if strings.Join(names, " ") != strings.Join(want, " ") {
		d.Errorf("the directory holds %v, want %v", names, want)
	}
}

// source is the whole path of a file, given from this package.
func (d workdir) source(path string) string {
	whole, err := filepath.Abs(path)
	d.must(err)
	return whole
}

func (d workdir) rows(text string) [][]string {
	d.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	d.must(err)
	return rows
}

func (d workdir) number(text string) float64 {
	d.Helper()
	value, err := strconv.ParseFloat(text, 64)
	d.must(err)
	return value
}

func TestBadUsageAndFailures(t *testing.T) {
	d := newWorkdir(t)
	d.write("data.csv", "a,b\n1,2\n5,3\n2,9\n")
	d.write("words.csv", "a,b\nred,green\nblue,pink\n")
	d.write("newer.json", `{"format":"fieldlab-model","version":99}`)
	d.write("huge.csv", "")
	d.must(os.Truncate(d.path("huge.csv"), 1<<30))
	for _, c := range []struct {
		line   string
		code   int
		phrase string
	}{
		{"", 2, "Usage"},
		{"walk", 2, `no command "walk"`},
		{"help nonsense", 2, "one topic"},
		{"run --jsno", 2, "jsno"},
		{"run --runs=3", 2, "no flag --runs; settings are written without dashes"},
		{"run data.csv", 2, "--data"},
		{"stream newer.json", 2, "--load"},
		{"run --save=", 2, "name is needed"},
		{"run a=xcsf&a.pop=0", 2, "a.pop=0: it must be a whole number from 1"},
		{"run noise=NaN", 2, "noise=NaN"},
		{"run v=2", 2, "newer"},
		{"run colour=red", 2, "no such key"},
		{"run file=mine.csv", 2, "--data"},
		{"run --data data.csv output=c", 2, `no column "c"`},
		{"run a=xcsf&b=lwpr --save m.json", 2, "one lane"},
		{"run --save m.json a=lwpr runs=2", 2, "one run"},
		{"run --plot figure.gif", 2, ".svg, .pdf or .png"},
		{"run --data data.csv --curves ./data.csv", 2, "would overwrite"},
		{"run --curves out --save out a=lwpr", 2, "would overwrite"},
		{"run --data absent.csv", 1, "cannot read absent.csv"},
		{"run --data words.csv", 1, "words.csv"},
		{"run --data huge.csv", 1, "huge.csv: the file is larger than the limit"},
		{"run --load huge.csv", 1, "huge.csv: the file is larger than the limit"},
		{"run --load newer.json", 1, "newer.json: the model has version 99"},
		{"predict data.csv data.csv", 1, "data.csv: it is not a Fieldlab model"},
		{"predict data.csv", 2, "a model and a data file"},
		{"reproduce --seed 4294967296", 2, "--seed"},
		{"serve", 2, "one directory"},
		{"serve --addr 8080 .", 2, "HOST:PORT"},
		{"serve absent", 1, "no such directory"},
	} {
		end := d.try(strings.Fields(c.line)...)
		if d.fails(end, c.code, c.phrase); end.stdout != "" {
			t.Errorf("%s prints %s", c.line, end.stdout)
		}
	}
	d.holds("data.csv", "huge.csv", "newer.json", "words.csv")
}

func TestHelp(t *testing.T) {
	d := newWorkdir(t)
	d.says(d.do("run", "--help").stdout, "--curves")
	d.says(d.do("help", "settings").stdout, "a.init_d", "Default: 100000")
}
