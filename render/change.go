package render

import "fieldlab/internal/picture/chart"

// follow turns a changing target as far as the lanes have, and reports whether that moved it.
func (r *Renderer) follow() bool {
	t := r.target()
	if t == nil || len(t.After) == 0 {
		return false
	}
	var turned float32
	for _, lane := range r.scene.Lanes {
		turned = max(turned, r.layer(lane.ID, "").Turned)
	}
	if turned == t.Turned {
		return false
	}
	t.Turned = turned
	for i, before := range t.Before {
		switch turned { // either may be undefined where the other is not
		case 0:
			t.Heights[i] = before
		case 1:
			t.Heights[i] = t.After[i]
		default:
			t.Heights[i] = before + turned*(t.After[i]-before)
		}
	}
	return true
}

// drawChange marks the samples over which the target changes, and with named, says so.
func (r *Renderer) drawChange(area box, x scale, labels *chart.Labels, named bool) {
	pen, t := r.pen, r.target()
	if len(t.After) == 0 || t.Change >= t.Total {
		return
	}
	from, to := area.at(x.share(float64(t.Change)), 1), area.at(min(1, x.share(float64(t.Change+t.Over))), 0)
	pen.fillBox(box{from.x, from.y, to.x, to.y}, paint{pen.Muted, 0.14})
	pen.line(from, point{from.x, to.y}, 1.2, solid(pen.Muted))
	if named {
		const name = "change"
		at := point{min(from.x+0.3*pen.Type, area.right-pen.measure(name, false)), to.y - 1.3*pen.Type}
		labels.Take(box{at.x, at.y, at.x + pen.measure(name, false), at.y + 1.2*pen.Type}.chart())
		pen.text(name, at, style{colour: pen.Muted})
	}
}
