package palette

import (
	"math"
	"os"
	"regexp"
	"strconv"
	"testing"
)

// Full colour vision, and the luminances of protanopia and deuteranopia by the matrices of Viénot, Brettel and Mollon.
var eyes = [][3]float64{{0.2126, 0.7152, 0.0722}, {0.1046, 0.8232, 0.0722}, {0.27, 0.6578, 0.0722}}

func luminance(c RGB, eye [3]float64) (sum float64) {
	for i, part := range []float32{c.R, c.G, c.B} {
		sum += eye[i] * math.Pow((float64(part)+0.055)/1.055, 2.4)
	}
	return sum
}

// themes reads the page's colours by their names, the light theme first.
func themes(t *testing.T) (both [2]map[string]RGB) {
	css, err := os.ReadFile("../../../web/styles/theme.css")
	if err != nil {
		t.Fatal(err)
	}
	both = [2]map[string]RGB{{}, {}}
	for _, found := range regexp.MustCompile(`--([a-z-]+): #(\w{6});`).FindAllStringSubmatch(string(css), -1) {
		code, _ := strconv.ParseUint(found[2], 16, 32)
		if _, seen := both[0][found[1]]; seen {
			both[1][found[1]] = Hex(uint32(code))
		} else {
			both[0][found[1]] = Hex(uint32(code))
		}
	}
	return both
}

func TestOutlinesStandOutOnAllGround(t *testing.T) {
	for _, theme := range themes(t) {
		m := MapOn(theme["paper"])
		for _, lane := range []string{"lane-a", "lane-b", "lane-c", "lane-d"} {
			for i, eye := range eyes {
				// WCAG asks 3 to 1 of graphics, by the luminance of full colour vision.
				least := []float64{3, 2.5, 2.5}[i]
				for _, ground := range append(m.Heights[:], m.Errors[:]...) {
					a, b := luminance(Outline(theme[lane], theme["ink"]), eye)+0.05, luminance(ground, eye)+0.05
					if contrast := max(a/b, b/a); contrast < least {
						t.Fatalf("%s has a contrast of %.2f on %v, to eye %d", lane, contrast, ground, i)
					}
				}
			}
		}
	}
}

func TestEveryScaleRunsOneWayInLightness(t *testing.T) {
	for i, s := range []*Scale{onLight.Heights, onLight.Errors, onLight.Tints, onDark.Heights, onDark.Errors, onDark.Tints} {
		for _, eye := range eyes {
			way := luminance(s.At(1), eye) - luminance(s.At(0), eye)
			for k := 1; k < len(s); k++ {
				if way*(luminance(s[k], eye)-luminance(s[k-1], eye)) <= 0 {
					t.Fatalf("scale %d turns back at %d", i, k)
				}
			}
		}
	}
}

func TestAMeasureOfNothingIsOffTheScale(t *testing.T) {
	for _, m := range []Map{onLight, onDark} {
		for value, share := range map[float64]float32{1e-30: 0, 0.001: 0, 0.003: 0.2386, 0.1: 1, 7: 1} {
			if got := m.Tint(value, 0.001, 0.1); got != m.Tints.At(share) {
				t.Errorf("%v has the colour %v, not that at %v of the scale", value, got, share)
			}
		}
		if got := m.Tint(0, 0.001, 0.1); got.R != got.G || got.G != got.B {
			t.Errorf("0 has the colour %v, not a grey", got)
		}
	}
}
