package observe

import (
	"math"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem/arm"
)

// workspace holds the spots within one arm's reach, which are slow to find.
type workspace struct {
	body  arm.Arm
	spots []arm.Spot
}

// ground is how far the model misplaces the hand, over all that it can reach.
// Many poses share a place, so each spot has the mean of those around it.
func (o *Observer) ground(r *run.Run) (ground []snapshot.Point) {
	const arcs, across, toolStep = 22, snapshot.ArcSpots, 0.01
	body, _ := r.Problem().Arm()
	// A tool that grows does so in steps here.
	if rounded := (arm.Arm{Links: body.Links, Tool: toolStep * math.Round(body.Tool/toolStep)}); rounded != o.workspace.body {
		o.workspace = workspace{rounded, rounded.Workspace(arcs, across)}
	}
	spots := o.workspace.spots
	misses := make([]float64, len(spots))
	for i, spot := range spots {
		if spot.Pose != nil {
			misses[i] = source.Kinematics(r.Model).Hand(spot.Pose).Minus(body.Hand(spot.Pose)).Length()
		}
	}
	x, y := o.frame()
	for i, spot := range spots {
		var sum, count float64
		for arc := max(0, i/across-2); arc <= min(arcs-1, i/across+2); arc++ {
			for k := arc*across + max(0, i%across-2); k <= arc*across+min(across-1, i%across+2); k++ {
				if spots[k].Pose != nil {
					sum, count = sum+misses[k], count+1
				}
			}
		}
		ground = append(ground, snapshot.Point{U: narrow(x.Share(spot.X)), V: narrow(y.Share(spot.Y)), Height: narrow(sum / count)})
	}
	return ground
}
