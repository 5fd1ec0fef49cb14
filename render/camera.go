package render

import (
	"math"

	"fieldlab/internal/picture/scene"
)

// boxHeight is the height of the box that holds a surface, whose floor is 1 by 1.
const boxHeight = 0.58

// camera projects that box on to the screen, without perspective.
type camera struct {
	cosTurn, sinTurn, cosTilt, sinTilt float32
	centre                             point
	zoom                               float32
	// height is the box's, as a share of its floor's side.
	height float32
}

// aim fits the box into an area, at a size that does not change as it turns.
func aim(c scene.Camera, area box) camera { return aimAtBox(c, area, boxHeight) }

func aimAtBox(c scene.Camera, area box, height float32) camera {
	sinTurn, cosTurn := math.Sincos(float64(c.Turn) * math.Pi / 180)
	sinTilt, cosTilt := math.Sincos(float64(c.Tilt) * math.Pi / 180)
	tall := float32(math.Sqrt2*sinTilt + float64(height)*cosTilt)
	return camera{
		cosTurn: float32(cosTurn), sinTurn: float32(sinTurn), cosTilt: float32(cosTilt), sinTilt: float32(sinTilt),
		centre: area.at(0.5, 0.5), height: height,
		zoom: max(1, min(area.width()/math.Sqrt2, area.height()/tall)),
	}
}

// turn gives a direction on the floor as seen: to the right, and away.
func (c *camera) turn(du, dv float32) (right, away float32) {
	return du*c.cosTurn + dv*c.sinTurn, dv*c.cosTurn - du*c.sinTurn
}

// project places (u, v) at a share h of the box's height.
func (c *camera) project(u, v, h float32) point {
	right, away := c.turn(u-0.5, v-0.5)
	return c.centre.plus(c.zoom*right, -c.zoom*(away*c.sinTilt+(h-0.5)*c.height*c.cosTilt))
}

// near gives the corner of the floor that is closest to the viewer.
func (c *camera) near() (u, v float32) {
	if c.sinTurn > 0 {
		u = 1
	}
	if c.cosTurn < 0 {
		v = 1
	}
	return u, v
}

// leftmost is where the floor reaches farthest to the left.
func (c *camera) leftmost() point {
	u, v := c.near()
	return c.project(v, 1-u, 0)
}

// light is how brightly a slope is lit, by a lamp above the viewer's left shoulder.
func (c *camera) light(slopeU, slopeV float32) float32 {
	right, away := c.turn(-slopeU*boxHeight, -slopeV*boxHeight)
	facing := (-0.52*right - 0.42*away + 0.74) / sqrt(right*right+away*away+1)
	return 0.74 + 0.36*facing
}
