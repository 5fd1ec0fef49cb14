package experiment

import (
	"strings"
	"testing"
)

func TestAPopulationThatWouldNotFitIsRefused(t *testing.T) {
	for link, refused := range map[string]bool{
		"fn=ridge20&a=split&a.model=cubic&a.pop=5000":               true,
		"fn=ridge20&a=xcsf&a.model=cubic&a.pop=50000":               true,
		"fn=ridge20&a=split&a.model=cubic":                          false,
		"fn=ridge20&a=split&a.model=cubic&a.pop=5000&samples=100":   false,
		"a=xcsf&a.pop=50000&b=lwpr&b.pop=50000&c=split&c.pop=50000": false,
	} {
		e, err := new(Resolver).Parse(link)
		if refused != (err != nil) || refused && (!strings.Contains(err.Error(), "a.pop=") || e.Lane("a").Limit() > 2500) {
			t.Errorf("%s: %v, and pop is %s", link, err, e.Lane("a").Settings.Find("pop").Value())
		}
	}
}
