//go:build unix

package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

// TestTheManualsExamples runs each page's sh, js and go blocks in order, in one
// directory. A text block is the output of the block before it.
func TestTheManualsExamples(t *testing.T) {
	for _, page := range []string{"classes.md", "command-line.md", "comparing.md", "library.md", "models.md", "settings.md", "teaching.md", "using-models.md"} {
		t.Run(page, func(t *testing.T) {
			d := newWorkdir(t)
			blocks := codeBlock.FindAllStringSubmatch(d.read(d.source("../../docs/"+page)), -1)
			if len(blocks) == 0 {
				t.Fatal("the page has no examples")
			}
			var end ending
			for _, block := range blocks {
				switch language, code := block[1], block[2]; {
				case strings.HasPrefix(code, "fieldlab serve"):
					d.write("web/index.html", "")
					_, stop := d.serve(strings.Fields(code)[1:]...)
					stop()
				case language == "sh":
					end = d.shell(code)
				case language == "js":
					end = d.script(code)
				case language == "go":
					end = d.program(code)
				case language == "text" && withoutSeconds(end.stdout) != withoutSeconds(code):
					t.Errorf("the page shows\n%s\nand the output is\n%s", code, end.stdout)
				}
				d.fails(end, 0)
			}
		})
	}
}

// withoutSeconds takes the last column off a table of results.
func withoutSeconds(text string) string {
	return regexp.MustCompile(`(?m)  \d+\.\d\d$`).ReplaceAllString(text, "")
}

// script runs JavaScript in Node, beside the module that make build leaves.
func (d workdir) script(code string) ending {
	module := d.source("../../web/fieldlab.mjs")
	if _, err := os.Stat(module); err != nil && os.Getenv("CI") != "true" {
		d.Skip("run make build first")
	}
	d.needs("node")
	d.write("fieldlab.mjs", d.read(module))
	d.write("main.mjs", code)
	return d.shell("NO_COLOR=1 node main.mjs")
}

func (d workdir) program(code string) ending {
	d.write("main.go", code)
	if out, err := exec.Command("go", "build", "-ldflags=-s", "-o", d.path("program"), d.path("main.go")).CombinedOutput(); err != nil {
		d.Fatalf("%s%v", out, err)
	}
	cmd := exec.Command(d.path("program"))
	cmd.Dir = d.dir
	return d.start(cmd)()
}

func TestTheProgramThatOpensPackageSim(t *testing.T) {
	d := newWorkdir(t)
	var code string
	for line := range strings.Lines(d.read(d.source("../../sim/doc.go"))) {
		if rest, isCode := strings.CutPrefix(line, "//\t"); isCode {
			code += rest
		}
	}
	end := d.program(code)
	d.fails(end, 0)
	d.says(code, "// "+strings.TrimSpace(end.stdout)+"\n")
}

func TestTheHelpsExamples(t *testing.T) {
	d := newWorkdir(t)
	d.write("train.csv", wave("depth,load", 50))
	_, examples, _ := strings.Cut(usage, "Examples:\n")
	d.fails(d.shell(strings.ReplaceAll(examples, "\n", " samples=100\n")), 0)
	d.holds("fields.pdf", "model.json", "train.csv")
}
