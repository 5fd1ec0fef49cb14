//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"fieldlab/sim"
)

const streamSettings = "a=lwpr&domain=0:1&range=0:1"

func (d workdir) samplesIn(name string) int {
	model, err := sim.LoadModel(strings.NewReader(d.read(name)))
	d.must(err)
	return model.Samples()
}

// Each reply is awaited with the input still open, and each stream goes on from the last one's file.
func TestAStreamIsSavedHoweverItEnds(t *testing.T) {
	d := newWorkdir(t)
	d.do("stream", "--save", "m.json", streamSettings)
	const line = `{"x": [0.5], "y": [0.25]}` + "\n"
	learned := 0
	for _, how := range []any{"end", "closed pipe", syscall.SIGINT, syscall.SIGTERM} {
		cmd := d.command("stream", "--load", "m.json", "--save", "m.json", "a=lwpr")
		in, err := cmd.StdinPipe()
		d.must(err)
		out, theirs, err := os.Pipe()
		d.must(err)
		cmd.Stdout = theirs
		wait, replies := d.start(cmd), bufio.NewReader(out)
		theirs.Close()
		send := func() {
			_, err := io.WriteString(in, line)
			d.must(err)
			learned++
		}
		for range 3 {
			send()
			reply, err := replies.ReadString('\n')
			d.must(err)
			d.says(reply, `{"prediction":[`)
		}
		switch how {
		case "end":
			in.Close()
			d.fails(wait(), 0)
		case "closed pipe":
			out.Close()
			send()
			d.fails(wait(), exitFailed, "pipe was closed")
		default:
			d.must(cmd.Process.Signal(how.(os.Signal)))
			d.fails(wait(), exitInterrupted, "interrupted")
		}
		if out.Close(); d.samplesIn("m.json") != learned {
			t.Errorf("after %v the model has %d of its %d samples", how, d.samplesIn("m.json"), learned)
		}
		d.holds("m.json")
	}
}

func TestAStreamThatCannotStartSaysWhy(t *testing.T) {
	d := newWorkdir(t)
	d.do("stream", "--save", "m.json", streamSettings)
	d.fails(d.try("stream"), exitUsage, "needs its learner")
	d.fails(d.try("stream", "--load", "-"), exitUsage, "carry the stream")
	d.fails(d.try("stream", "--load", "m.json", "a=xcsf"), exitUsage, "keeps the learner")
	d.fails(d.try("stream", "--load", "m.json", "range=0:2"), exitUsage, "keeps the columns")
	d.fails(d.try("stream", "--load", "absent.json"), exitFailed, "cannot read absent.json")
	d.fails(d.try("stream", "--save", "absent/m.json", streamSettings), exitFailed, "cannot write")
}

// needs skips a test for want of a program, except in CI.
func (d workdir) needs(program string) {
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "true" {
		d.Skip(err)
	}
}
