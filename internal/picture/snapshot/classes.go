package snapshot

import "fieldlab/internal/picture/palette"

// Classes is the part of a snapshot that an output of classes adds. All its heights are then indexes of the Names.
type Classes struct {
	Names []string
	// Margins tell, for each of a learner's Heights, how much likelier that class is than the next.
	Margins []float32
	// Confusions counts test points, in a row for each true class.
	Confusions []float32
}

func (k *Classes) code(c *coder) {
	list(c, &k.Names, c.string)
	c.grids(&k.Margins, &k.Confusions)
}

// ClassGround is the colour of a point of the grid.
func (s *Snapshot) ClassGround(cell int, paper palette.RGB) palette.RGB {
	margin := float32(1)
	if cell < len(s.Classes.Margins) {
		margin = s.Classes.Margins[cell]
	}
	return palette.ClassGround(int(s.Heights[cell]), margin, paper)
}

// Confused gives the number of a class's test points that got an answer, and their share of that class.
func (k *Classes) Confused(truth, answer int) (count int, share float32) {
	row := k.Confusions[truth*len(k.Names):][:len(k.Names)]
	var all float32
	for _, n := range row {
		all += n
	}
	return int(row[answer]), row[answer] / max(all, 1)
}
