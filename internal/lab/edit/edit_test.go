package edit

import (
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

func parse(t *testing.T, text string) *experiment.Experiment {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func carried(table string) string {
	packed, _ := link.Pack([]byte(table))
	return "data=" + packed
}

var birds = carried("Wing span,a+b,a b,Body mass (g)\n1,5,2,9\n3,2,7,4\n8,1,1,6\n4,4,9,1\n")

func TestEdit(t *testing.T) {
	for _, c := range []struct{ from, change, want string }{
		{"a.pop=50&at=7", "seed=2", "fn=ridge&seed=2&a=xcsf&a.pop=50&b=lwpr"},
		{"a.pop=50", "a.pop=", "fn=ridge&a=xcsf&b=lwpr"},
		{"a.pop=50&b.pop=9", "a=", "fn=ridge&b=lwpr&b.pop=9"},
		{"a.pop=50", "a=split", "fn=ridge&a=split&b=lwpr"},
		{"a=xcsf&a.update=kalman&a.form=sqrt", "a.update=lms", "fn=ridge&a=xcsf&a.update=lms"},
		{"a=lwpr&a.init_d=5", "a.radius=0.1", "fn=ridge&a=lwpr&a.radius=0.1"},
		{"formula=x&domain=0:9&a=fixed&a.fields=0:5", "fn=step", "fn=step&a=fixed"},
		{"formula=x*y&domain=0:1,0:2&a=lwpr", "formula=x3", "formula=x3&a=lwpr"},
		{birds + "&holdout=0&a=lwpr", "fn=sine", "fn=sine&a=lwpr"},
		{"noise=1&a=lwpr", birds, birds + "&a=lwpr"},
		{"a=xcsf", "a.pop=0", ""},
		{"formula=log(x)&domain=1:2", "domain=-1:1", ""},
	} {
		e, err := With(parse(t, c.from), link.Parse(c.change)...)
		if (err != nil) != (c.want == "") {
			t.Errorf("%s with %s gives the error %v", c.from, c.change, err)
		} else if err == nil && (e.Link.String() != "v=1&"+c.want || e.Err() != nil) {
			t.Errorf("%s with %s gives %s, %v", c.from, c.change, e.Link, e.Err())
		}
	}
}
