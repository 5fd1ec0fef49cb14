package agent

// grid is a regular lattice of nodes over the state's ranges. The first variable runs fastest.
type grid struct {
	variables []Variable
	side      int // nodes along each variable
	nodes     int
}

func newGrid(variables []Variable, side int) grid {
	g := grid{variables: variables, side: side, nodes: 1}
	for range variables {
		g.nodes *= side
	}
	return g
}

// gaps is the number of spaces between nodes along a variable. One that wraps has one more.
func (g grid) gaps(v Variable) int {
	if v.Wraps {
		return g.side
	}
	return g.side - 1
}

// state writes where a node is.
func (g grid) state(state []float64, node int) {
	for i, v := range g.variables {
		state[i] = v.at(float64(node%g.side) / float64(g.gaps(v)))
		node /= g.side
	}
}

// cell takes the grid as side cells along each variable, and gives the one that holds a state.
func (g grid) cell(state []float64) int {
	cell, stride := 0, 1
	for i, v := range g.variables {
		cell += stride * int(min(max(v.share(state[i])*float64(g.side), 0), float64(g.side-1)))
		stride *= g.side
	}
	return cell
}

// vertex is a node's part in an interpolation.
type vertex struct {
	node   int32
	weight float32
}

// simplex writes the n+1 nodes around a state, with its barycentric coordinates, in the
// Kuhn triangulation of the grid (Davies, 1997). Multilinear interpolation would need 2ⁿ.
// A state beyond the grid is taken to be at its edge.
func (g grid) simplex(vertices []vertex, state []float64) {
	type axis struct {
		fraction float64
		stride   int
	}
	var axes [mostPlanned]axis // by falling fraction
	node, stride := 0, 1
	for i, v := range g.variables {
		gaps := g.gaps(v)
		place := float64(min(max(v.share(state[i]), 0), 1) * float64(gaps))
		below := min(int(place), gaps-1)
		next := axis{place - float64(below), ((below+1)%g.side - below) * stride}
		for ; i > 0 && axes[i-1].fraction < next.fraction; i-- {
			axes[i] = axes[i-1]
		}
		axes[i] = next
		node += below * stride
		stride *= g.side
	}
	left := 1.0
	for i, along := range axes[:len(g.variables)] {
		vertices[i] = vertex{int32(node), float32(left - along.fraction)}
		node, left = node+along.stride, along.fraction
	}
	vertices[len(g.variables)] = vertex{int32(node), float32(left)}
}
