package edit

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

func TestRevise(t *testing.T) {
	for _, c := range []struct{ link, changes, earlier, want, remark string }{
		{"fn=sine&a=xcsf", "a.radius=0,5&samples=20.000", "", "fn=sine&samples=20000&a=xcsf&a.radius=0.5", ""},
		{"fn=sine&a=xcsf&b=lwpr&fair=1", "a.pop=9", "", "fn=sine&a=xcsf&a.pop=9&b=lwpr", ""},
		{"fn=sine&a=split&a.pop=5", "a=xcsf", "fn=sine&a=xcsf&a.pop=9&b=lwpr&b.pop=3", "fn=sine&a=xcsf&a.pop=9", ""},
		{"fn=sine&a=xcsf&a.pop=9", "a=xcsf", "fn=sine&a=xcsf&a.pop=9", "fn=sine&a=xcsf", ""},
		{"fn=step&a=xcsf", "a=fixed", "fn=step&a=fixed&a.fields=0:1", "fn=step&a=fixed&a.fields=0:1", ""},
		{"fn=step&a=xcsf", "a=fixed", "fn=sinusoid&a=fixed&a.fields=0:1&a.update=lms", "fn=step&a=fixed&a.update=lms", ""},
		{"fn=step&a=fixed&a.update=lms", "fn=sine", "", "fn=sine&a=xcsf", "Lane a now runs XCSF in place of Fixed: Fixed needs a target of one input"},
		{"fn=sine&a=xcsf&a.update=kalman&a.mix=likelihood", "a.update=lms", "", "fn=sine&a=xcsf&a.update=lms", "of lane a is no longer"},
		{"fn=sine&a=xcsf&a.update=lms&a.step=0.3", "a.update=rls", "", "fn=sine&a=xcsf&a.update=rls", ""},
	} {
		e, err := Revise(new(experiment.Resolver), link.Parse(c.link), link.Parse(c.changes), link.Parse(c.earlier))
		if err != nil {
			t.Errorf("%s with %s: %v", c.link, c.changes, err)
			continue
		}
		remarks := strings.Join(e.Remarks, " ")
		if e.Link.String() != "v=1&"+c.want || !strings.Contains(remarks, c.remark) || (remarks == "") != (c.remark == "") {
			t.Errorf("%s with %s gives %s, and remarks %q", c.link, c.changes, e.Link, remarks)
		}
	}
}
