package pages

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func drawNothing(string) ([]byte, error) {
	return []byte(`<svg viewBox="0 0 30 20"><path d="M0.123,4.5678Z" style="fill:#FFFFFF;stroke:#155FC8"/><path style="fill:#FDE725"/></svg>`), nil
}

func checkout(readme, guide string) fs.FS {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"README.md": "# Fieldlab\n\n" + readme, "web/guide.md": "# Guide\n\n" + guide, "web/index.html": "",
		"docs/deep/a.md":   "# A\n\n## XCSF's `pop`\n\n## Twice\n\n## Twice\n\n[back](../../README.md) `fn=sine`",
		"sim/k/learner.go": "package k", "sim/k/k_test.go": "package k_test", "docs/p.png": "picture",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func TestTheProjectHasNoBrokenLink(t *testing.T) {
	if _, err := Write(os.DirFS("../../.."), drawNothing); err != nil {
		t.Error(err)
	}
}

func TestLinksLeadIntoTheSite(t *testing.T) {
	files, err := Write(checkout(
		"[a](docs/deep/a.md#xcsfs-pop) [b](docs/deep/a.md#twice-1) ![p](docs/p.png) [k](sim/k) [run](http://127.0.0.1:8080/#fn=bump) [far](https://example.org/x.md)\n"+
			"`fn=NAME&a=lwpr`\n\n```sh\nfieldlab run 'formula=x+y&a=lwpr' <in\n```",
		"![Lines](figure:lesson=local&a=linear&panels=surface) See [this](../docs/deep/a.md). [Noisy](try:noise=0.1)",
	), drawNothing)
	if err != nil {
		t.Fatal(err)
	}
	for name, parts := range map[string][]string{
		"manual/index.html": {
			`href="../manual/deep/a.html#xcsfs-pop"`, `src="../manual/p.png"`, `href="../manual/sim/k.txt"`, `href="../#fn=bump"`, `href="https://example.org/x.md"`,
			`<code>fn=NAME&amp;a=lwpr</code>`, `'<a href="../#formula=x%2By&amp;a=lwpr">formula=x+y&amp;a=lwpr</a>' &lt;in`,
		},
		"manual/deep/a.html": {`id="twice-1"`, `href="../../manual/index.html">back`, `<a href="../../#fn=sine">`},
		"manual/p.png":       {"picture"},
		"manual/sim/k.txt":   {"package k\n"},
		"guide/index.html": {
			`data-link="v=1&amp;fn=bump&amp;samples=600&amp;a=linear&amp;`, `alt="Lines" width="30" height="20"`, `href="../manual/deep/a.html">this`,
			`&amp;noise=0.1&amp;`,
		},
		"guide/figure-1.svg":      {`M0.1,4.5Z`, "fill:#FFFFFF"},
		"guide/figure-1-dark.svg": {"fill:#171B2", "stroke:#74B2FF", "fill:#FDE725"},
	} {
		for _, part := range parts {
			if !strings.Contains(string(files[name]), part) {
				t.Errorf("%s lacks %s:\n%s", name, part, files[name])
			}
		}
	}
}

func TestABrokenLinkIsNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"[a](gone.md)":                               "gone.md",
		"![a](gone.png)":                             "gone.png",
		"[a](../docs/deep/a.md#twice-2)":             "no heading #twice-2",
		"[a](#nowhere)":                              "no heading #nowhere",
		"[a](index.html#fn=wave)":                    "fn=wave",
		"`fn=sine&a=svm`":                            "a=svm",
		"![a](figure:lesson=gone)":                   "lesson=gone",
		"![a](figure:lesson=local&a.pop=many)":       "a.pop=many",
		"![a](figure:lesson=local) [b](try:b.pop=1)": "b.pop=1",
	} {
		if _, err := Write(checkout("", text), drawNothing); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "web/guide.md") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}
