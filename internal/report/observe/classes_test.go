package observe

import (
	"slices"
	"strings"
	"testing"
)

func TestTheGroundOfClassesFadesAtTheirBorders(t *testing.T) {
	o, r := observed(t, "fn=xor&noise=0.1&a=knn&samples=2000", 2000)
	s := o.Run(r, Fine)
	const quarter = Fine / 4
	inside, border := quarter*Fine+3*quarter, quarter*Fine+2*quarter
	if s.Heights[inside] != 1 || s.Classes.Margins[inside] < 0.9 || s.Classes.Margins[border] > 0.7 || len(s.Points) != mostDots {
		t.Errorf("inside it is class %v by %v, and on the border by %v, with %d dots", s.Heights[inside], s.Classes.Margins[inside], s.Classes.Margins[border], len(s.Points))
	}
	right, _ := s.Classes.Confused(0, 0)
	if want := r.Outcome().Result.Classes.Confusions[0][0]; right != want {
		t.Errorf("the picture counts %d, and the result %d", right, want)
	}
}

func TestARuleIsLitWhereItIsInspected(t *testing.T) {
	o, r := observed(t, "fn=xor&a=rules&samples=600", 600)
	found, _, err := o.InspectRun(r, 0.75, 0.25, 0)
	if err != nil || !strings.HasPrefix(found.Class, "true different · predicted different (") || found.Votes[0].Class != "different" {
		t.Fatal(found, err)
	}
	for corner := range slices.Chunk(o.Light(r.Shown(), found.Votes[0].Field).Paths[0].Pairs, 2) {
		if corner[0] < 0.45 || corner[1] > 0.55 {
			t.Errorf("the lit box has a corner at %v", corner)
		}
	}
}
