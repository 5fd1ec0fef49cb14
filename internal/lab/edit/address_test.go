package edit

import (
	"testing"

	"fieldlab/internal/lab/link"
)

func TestOnlyAnotherExperimentReplacesASavedOne(t *testing.T) {
	const saved = "v=1&fn=sine&a=split&theme=dark"
	for address, want := range map[string]string{
		"": saved, "?utm_source=x": saved, "?embed=1": saved + "&embed=1", "#embed=1": saved + "&embed=1",
		"?forcedownload=0#theme=light": "v=1&fn=sine&a=split&theme=light", "?forcedownload=1": saved, "?v=2": saved, "?v=2#v=1": "v=1", "?fn=step": "fn=step",
		"#v=1": "v=1", "#lesson=sine": "lesson=sine", "?embed=1#formula=x": "embed=1&formula=x", "#b.pop=9": "b.pop=9", "#fn=typo": "fn=typo",
	} {
		if got := OverSaved(link.Parse(saved), address).String(); got != want {
			t.Errorf("at %q the file opens %s, not %s", address, got, want)
		}
	}
}
