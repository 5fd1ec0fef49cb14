package observe

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/problem/arm"
)

// workspaceSide is the number of cells along each side of an arm's frame.
const workspaceSide = 56

// workspace holds, for each cell of the frame that an arm can reach, a pose that puts its hand there.
type workspace struct {
	body  arm.Arm
	poses [][]float64
}

// reachable finds the poses by trying many. Most have some joints at a limit
// or straight, which is where the edges of the workspace lie.
func (o *Observer) reachable(body arm.Arm) [][]float64 {
	const tries, toolStep = 40000, 0.03
	if body.Tool = toolStep * math.Round(body.Tool/toolStep); o.workspace.body == body {
		return o.workspace.poses
	}
	across, up := o.frame()
	poses, pose := make([][]float64, workspaceSide*workspaceSide), make([]float64, body.Links)
	random := rand.New(rand.NewPCG(0, 0))
	for try := range tries {
		// The first half are poses as the arm babbles them. The rest only fill the gaps.
		bend, scatter := 0.0, 1.0
		if try > tries/2 {
			bend, scatter = 2*random.Float64()-1, random.Float64()
		}
		for i := range pose {
			pose[i] = arm.Limit * min(max(bend*(1-scatter)+scatter*(2*random.Float64()-1), -1), 1)
		}
		pose[0] = arm.Limit * (2*random.Float64() - 1)
		hand := body.Hand(pose)
		i, j := int(across.Share(hand.X)*workspaceSide), int(up.Share(hand.Y)*workspaceSide)
		if min(i, j) >= 0 && max(i, j) < workspaceSide && poses[j*workspaceSide+i] == nil {
			poses[j*workspaceSide+i] = slices.Clone(pose)
		}
	}
	o.workspace = workspace{body, poses}
	return poses
}

// workspaceErrors is how far the model misplaces the hand, over the frame. Many
// poses share a place, so each cell is a mean over those around it: all of them
// if it is fine, and else a quarter.
func (o *Observer) workspaceErrors(r *run.Run, fine bool) []float32 {
	const side, around = workspaceSide, 2
	body, _ := r.Problem().Arm()
	poses, misses := o.reachable(body), make([]float64, side*side)
	for cell, pose := range poses {
		if misses[cell] = -1; pose != nil && (fine || cell%2 == 0 && cell/side%2 == 0) {
			misses[cell] = r.Belief().Hand(pose).Minus(body.Hand(pose)).Length()
		}
	}
	grid := make([]float32, side*side)
	for cell := range grid {
		i, j := cell%side, cell/side
		var sum, count, reached float64
		for row := max(0, j-around); row <= min(side-1, j+around); row++ {
			for k := row*side + max(0, i-around); k <= row*side+min(side-1, i+around); k++ {
				if poses[k] != nil {
					reached++
				}
				if misses[k] >= 0 {
					sum, count = sum+misses[k], count+1
				}
			}
		}
		// A cell that no try fell in is within reach if most of those around it are.
		if grid[cell] = narrow(sum / count); poses[cell] == nil && reached < 20 {
			grid[cell] = float32(math.NaN())
		}
	}
	return grid
}
