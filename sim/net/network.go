package net

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// network is the shape of a perceptron, and room for a batch of samples to pass
// through it. Its weights are kept apart, in one slice, a layer after the other.
type network struct {
	layers     []layer
	activation Activation
	// size is the number of weights.
	size int
}

// layer is a row of units. Each has a weight for every signal that comes in, the
// last of which is a constant 1. The slices have a row for each sample of the batch.
type layer struct {
	in, units int
	// offset is where its weights start, a row for each unit.
	offset int
	// signals come in; slopes are the derivatives of the units' activations; and
	// deltas are the derivatives of the loss by the units' sums.
	signals, slopes, deltas []float64
}

func newNetwork(inputs int, s Settings, batch int) network {
	n, in := network{activation: s.Activation}, inputs+1
	for depth := range s.Layers + 1 {
		units := s.Units
		if depth == s.Layers {
			units = 1
		}
		l := layer{in, units, n.size, make([]float64, batch*in), make([]float64, batch*units), make([]float64, batch*units)}
		for sample := range batch {
			l.signals[sample*in+in-1] = 1
		}
		n.layers, n.size, in = append(n.layers, l), n.size+in*units, units+1
	}
	return n
}

// part is the layer's share of all the weights, or of their gradient.
func (l *layer) part(all []float64) []float64 { return all[l.offset:][:l.in*l.units] }

func (n *network) last() *layer { return &n.layers[len(n.layers)-1] }

// forward passes x through the network as one sample of the batch, and gives the answer.
func (n *network) forward(weights []float64, sample int, x []float64) float64 {
	signals := n.layers[0].signals[sample*(len(x)+1):][:len(x)+1]
	copy(signals, x)
	for i := range len(n.layers) - 1 {
		l, next := &n.layers[i], &n.layers[i+1]
		sums := next.signals[sample*next.in:][:next.in]
		dots(sums[:l.units], l.part(weights), signals)
		n.activate(sums[:l.units], l.slopes[sample*l.units:][:l.units])
		signals = sums
	}
	return vector.Dot(signals, n.last().part(weights))
}

// activate turns units' sums into their signals, and notes the slopes. Square roots
// stand in for exponentials, being quicker and the same to the bit on every machine.
func (n *network) activate(sums, slopes []float64) {
	slopes = slopes[:len(sums)]
	switch n.activation {
	case ReLU:
		for i, s := range sums {
			on := float64(^math.Float64bits(s) >> 63) // with no branch to guess
			sums[i], slopes[i] = on*s, on
		}
	case Sigmoid:
		for i, s := range sums {
			r := 1 / math.Sqrt(1+float64(s*s))
			sums[i], slopes[i] = s*r, r*r*r
		}
	case Swish:
		for i, s := range sums {
			r := 1 / math.Sqrt(1+float64(s*s))
			gate := 0.5 + float64(0.5*s*r)
			sums[i], slopes[i] = s*gate, gate+float64(0.5*s*r*r*r)
		}
	}
}

// backward backpropagates the derivative of the loss by one sample's answer.
func (n *network) backward(weights []float64, sample int, delta float64) {
	n.last().deltas[sample] = delta
	for i := len(n.layers) - 1; i > 0; i-- {
		l, before := &n.layers[i], &n.layers[i-1]
		deltas := before.deltas[sample*before.units:][:before.units]
		combine(deltas, l.part(weights), l.in, l.deltas[sample*l.units:], 1, l.units)
		for j, slope := range before.slopes[sample*before.units:][:before.units] {
			deltas[j] *= slope
		}
	}
}

// sumGradient sets the gradient of the loss, summed over the first count samples of the batch.
func (n *network) sumGradient(gradient []float64, count int) {
	for i := range n.layers {
		l := &n.layers[i]
		for unit := range l.units {
			combine(l.part(gradient)[unit*l.in:][:l.in], l.signals, l.in, l.deltas[unit:], l.units, count)
		}
	}
}
