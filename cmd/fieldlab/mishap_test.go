//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

// endless would run for minutes.
const endless = "samples=1e8&a=xcsf"

func TestAnInterruptedRunLeavesItsFilesAlone(t *testing.T) {
	d := newWorkdir(t)
	d.write("data.csv", wave("depth,load", 30)+"NA,1\n")
	d.write("m.json", "the old model")
	cmd := d.command("run", "--data", "data.csv", endless, "--save", "m.json", "--plot", "figure.png")
	messages, writer, err := os.Pipe()
	d.must(err)
	defer messages.Close()
	cmd.Stderr = writer
	wait := d.start(cmd)
	writer.Close()

	lines := bufio.NewScanner(messages)
	lines.Scan() // the reader's note comes just before the run
	d.must(cmd.Process.Signal(os.Interrupt))
	end := wait()
	for lines.Scan() {
		end.stderr += lines.Text()
	}
	d.fails(end, 130, "interrupted")
	d.says(d.read("m.json"), "the old model")
	d.holds("data.csv", "m.json")
}

func TestAnInterruptEndsAWaitForInput(t *testing.T) {
	d := newWorkdir(t)
	d.must(syscall.Mkfifo(d.path("pipe"), 0o600))
	cmd := d.command("run", "--data", "pipe")
	wait := d.start(cmd)
	pipe, err := os.OpenFile(d.path("pipe"), os.O_WRONLY, 0) // returns once the command is reading
	d.must(err)
	defer pipe.Close()
	d.must(cmd.Process.Signal(os.Interrupt))
	d.fails(wait(), 130, "interrupted")
}

func TestAClosedPipeIsReportedAndCostsNoFile(t *testing.T) {
	d := newWorkdir(t)
	d.write("points.csv", wave("x,y", 5000))
	for _, args := range [][]string{{"run", "samples=50&a=lwpr", "--save", "m.json"}, {"predict", "m.json", "points.csv"}} {
		reader, writer, err := os.Pipe()
		d.must(err)
		reader.Close()
		cmd := d.command(args...)
		cmd.Stdout = writer
		d.fails(d.start(cmd)(), 1, "pipe was closed")
		writer.Close()
	}
	d.holds("m.json", "points.csv")
}

func TestAnUnwritableOutputIsRefusedBeforeTheRun(t *testing.T) {
	d := newWorkdir(t)
	d.write("folder/file", "")
	for flag, path := range map[string]string{"--save": "absent/m.json", "--curves": "folder", "--plot": "folder/file/figure.svg"} {
		d.fails(d.try("run", endless, flag, path), 1, "cannot write "+path)
	}
	d.holds("folder")
}

// shell runs a script in which fieldlab is the command.
func (d workdir) shell(script string) ending {
	bin := d.TempDir()
	d.must(os.Symlink(d.command().Path, bin+"/fieldlab"))
	cmd := exec.CommandContext(d.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
	return d.start(cmd)()
}

func TestAWriteThatFailsMidwayLeavesTheOldFile(t *testing.T) {
	d := newWorkdir(t)
	d.write("m.json", "the old model")
	end := d.shell("ulimit -f 4; fieldlab run 'samples=500&a=lwpr' --save m.json")
	d.fails(end, 1, "cannot write m.json")
	d.says(end.stdout, "LWPR")
	d.says(d.read("m.json"), "the old model")
	d.holds("m.json")
}

func TestAPipeIsWrittenToAndNotReplaced(t *testing.T) {
	d := newWorkdir(t)
	end := d.shell("mkfifo pipe; cat pipe > copy.csv & fieldlab run samples=10 --curves pipe; test -p pipe; wait")
	if d.fails(end, 0); !strings.HasPrefix(d.read("copy.csv"), "lane,learner") {
		t.Errorf("the pipe carried %q", d.read("copy.csv"))
	}
}

func TestAHangUpEndsARunAsAnInterruptDoes(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		t.Skip("hang-ups are ignored here, and so they are in the command")
	}
	d := newWorkdir(t)
	d.must(syscall.Mkfifo(d.path("pipe"), 0o600))
	cmd := d.command("run", "--data", "pipe")
	wait := d.start(cmd)
	pipe, err := os.OpenFile(d.path("pipe"), os.O_WRONLY, 0) // returns once the command is reading
	d.must(err)
	defer pipe.Close()
	d.must(cmd.Process.Signal(syscall.SIGHUP))
	d.fails(wait(), 130, "interrupted")
}

func TestAnOutputMayNotBeTheFileOnStandardInput(t *testing.T) {
	d := newWorkdir(t)
	d.write("b.csv", wave("depth,load", 30))
	d.fails(d.shell("fieldlab run samples=10 --data - --curves b.csv < b.csv"), exitUsage, "would overwrite b.csv")
	d.says(d.read("b.csv"), "depth,load")
}
