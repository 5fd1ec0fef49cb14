package animation

import (
	"image/color"
	"math"
	"slices"
)

// bits is how finely each of red, green and blue is told apart.
const bits = 6

// palette is 255 colours chosen by median cut, after a transparent one.
type palette struct {
	colours color.Palette
	// nearest remembers each shade's colour; 0 means not yet known.
	nearest []uint8
}

// shade is a colour that occurs, with how much it should count.
type shade struct {
	rgb    [3]float64
	weight float64
}

func bin(pixel []byte) int {
	const drop = 8 - bits
	return int(pixel[0]>>drop)<<(2*bits) | int(pixel[1]>>drop)<<bits | int(pixel[2]>>drop)
}

func newPalette(pixels []byte) *palette {
	counts, example := make([]int32, 1<<(3*bits)), make([]int32, 1<<(3*bits))
	for i := 0; i < len(pixels); i += 4 {
		b := bin(pixels[i:])
		counts[b]++
		example[b] = int32(i)
	}
	var shades []shade
	for b, count := range counts {
		if at := pixels[example[b]:]; count > 0 {
			shades = append(shades, shade{[3]float64{float64(at[0]), float64(at[1]), float64(at[2])}, float64(count)})
		}
	}
	boxes := []box{newBox(shades)}
	for len(boxes) < 255 {
		worst := 0
		for i, b := range boxes {
			if b.spread > boxes[worst].spread {
				worst = i
			}
		}
		if len(boxes[worst].shades) < 2 {
			break
		}
		low, high := boxes[worst].cut()
		boxes[worst], boxes = low, append(boxes, high)
	}
	p := &palette{colours: color.Palette{color.RGBA{}}, nearest: make([]uint8, len(counts))}
	for _, b := range boxes {
		p.colours = append(p.colours, color.RGBA{uint8(math.Round(b.mean[0])), uint8(math.Round(b.mean[1])), uint8(math.Round(b.mean[2])), 255})
	}
	return p
}

func (p *palette) index(pixel []byte) uint8 {
	b := bin(pixel)
	if p.nearest[b] == 0 {
		p.nearest[b] = uint8(1 + p.colours[1:].Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
	}
	return p.nearest[b]
}

// box is a group of shades that will share a colour.
type box struct {
	shades []shade
	mean   [3]float64
	// spread is the squared error along widest, the part in which they differ most.
	spread float64
	widest int
}

func newBox(shades []shade) box {
	b := box{shades: shades}
	for part := range b.mean {
		var weight, sum, squares float64
		for _, s := range shades {
			weight, sum, squares = weight+s.weight, sum+s.weight*s.rgb[part], squares+s.weight*s.rgb[part]*s.rgb[part]
		}
		b.mean[part] = sum / weight
		if spread := squares - sum*b.mean[part]; len(shades) > 1 && spread > b.spread {
			b.spread, b.widest = spread, part
		}
	}
	return b
}

// cut halves a box at its mean.
func (b box) cut() (low, high box) {
	slices.SortFunc(b.shades, func(s, t shade) int { return int(s.rgb[b.widest] - t.rgb[b.widest]) })
	middle := max(1, slices.IndexFunc(b.shades, func(s shade) bool { return s.rgb[b.widest] > b.mean[b.widest] }))
	return newBox(b.shades[:middle]), newBox(b.shades[middle:])
}
