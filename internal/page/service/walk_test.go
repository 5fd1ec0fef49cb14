package service

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/page/form"
	"fieldlab/internal/page/protocol"
)

var long = flag.Bool("long", false, "take a random walk of 5000 edits")

// anyEdit is a change that one of a form's controls could make.
func anyEdit(f form.Form, random *rand.Rand) link.Pair {
	controls := slices.DeleteFunc(slices.Clone(f.Controls), func(c form.Control) bool { return c.Group == "" && c.Key != "fn" })
	for _, lane := range f.Lanes {
		controls = append(controls, lane.Controls...)
	}
	c := controls[random.IntN(len(controls))]
	switch lane := f.Lanes[random.IntN(len(f.Lanes))]; random.IntN(12) {
	case 0:
		c = lane.Learner
	case 1:
		c = f.Controls[slices.IndexFunc(f.Controls, func(c form.Control) bool { return c.Key == "fn" })]
	case 2:
		if f.FreeLane != "" && len(f.Lanes) < 3 {
			return link.Pair{Key: f.FreeLane, Value: f.FreeLearner}
		}
		return link.Pair{Key: lane.ID}
	}
	switch {
	case len(c.Options) > 0:
		return link.Pair{Key: c.Key, Value: c.Options[random.IntN(len(c.Options))].Value}
	case c.Slider != nil && random.IntN(4) > 0:
		return link.Pair{Key: c.Key, Value: words.Rounded(c.Slider.Min+random.Float64()*(c.Slider.Max-c.Slider.Min), 1)}
	}
	return link.Pair{Key: c.Key, Value: []string{"", "0", "1"}[random.IntN(3)]}
}

// The browser's walk, in e2e, tries the shell too. This one is cheap enough to take far more steps.
func TestEveryEditGivesTheFormOfItsLink(t *testing.T) {
	const steps = 50
	walks := 4
	if *long {
		walks = 100
	}
	for walk := range walks {
		t.Run(strconv.Itoa(walk), func(t *testing.T) {
			s, random := new(Service), rand.New(rand.NewPCG(uint64(walk), 0))
			start := opened(t, s, args{"link": []string{"fn=sine", "fn=reach&panels=arm,map", "formula=x*y;x-z", "fn=bump&a=fixed"}[walk%4] + "&title=Own"}).Form
			now := start
			for range steps {
				change := link.Pairs{anyEdit(now, random)}.String()
				edited := opened(t, s, args{"link": now.Link, "changes": change, "earlier": start.Link, "known": now.Problem.Identity})
				if edited.Refusal != nil {
					continue
				}
				fresh := opened(t, new(Service), args{"link": edited.Link, "known": edited.Problem.Identity})
				if edited.Remarks = fresh.Remarks; !reflect.DeepEqual(edited.Form, fresh.Form) {
					t.Fatalf("%s, with %s, gives %s, which opens as %s %v", now.Link, change, edited.Link, fresh.Link, fresh.Faults)
				}
				now = edited.Form
			}
			reset, _ := call[protocol.BeginLessonReply](t, s, "beginLesson", args{"link": now.Link})
			if again := link.Parse(opened(t, s, args{"link": reset.Link}).Link).Without("theme", "type"); again.String() != start.Link {
				t.Errorf("Reset leads from %s to %s, and not to %s", now.Link, again, start.Link)
			}
		})
	}
}
