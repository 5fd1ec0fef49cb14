package fixed

import (
	"math"
	"testing"
)

// Where an interval meets the domain in a few floats, most panels have no width.
func TestASliverOfAnIntervalIsIntegrated(t *testing.T) {
	for _, end := range []float64{1, -1e-300, 3e9} {
		low := end
		for floats := 1; floats <= 70; floats++ {
			low = math.Nextafter(low, math.Inf(-1))
			pieces := panels(Interval{low, end}, math.Sin)
			width := 0.0
			for _, panel := range pieces {
				width += panel.High - panel.Low
			}
			if width != end-low {
				t.Errorf("the panels of %d floats below %g cover %g of %g", floats, end, width, end-low)
			}
		}
	}
}
