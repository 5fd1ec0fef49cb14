package lesson_test

import (
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/report/listing"
)

func (l finished) accuracy() float64 { return *l.Outcome().Result.TestAccuracy }

// sureness is the mean probability of the answers on a circle about the middle.
func (l finished) sureness(radius float64) (mean float64) {
	const places = 50
	for i := range places {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / places)
		c, _ := l.Model.Classify([]float64{radius * cos, radius * sin})
		mean += slices.Max(c.Probabilities) / places
	}
	return mean
}

func classesClaim(s *showing) {
	lwpr, plane := s.lanes[0], s.lanes[1]
	s.above("LWPR's accuracy", lwpr.accuracy(), 0.9)
	s.below("the plane's accuracy", plane.accuracy(), 2.0/3)
	s.above("LWPR's sureness well inside", lwpr.sureness(0.4), 0.95)
	s.below("LWPR's sureness on the circle", lwpr.sureness(0.8), 0.8)
	s.below("the plane's sureness", plane.sureness(0.4), 0.6)
}

func spiralClaim(s *showing) {
	lwpr, network := s.lanes[0].accuracy(), s.lanes[1].accuracy()
	s.above("LWPR's accuracy", lwpr, 0.96)
	s.above("the network's wrong answers over LWPR's", (1-network)/(1-lwpr), 3)
}

func multiplexerClaim(s *showing) {
	l := s.lanes[0]
	s.above("the accuracy", l.accuracy(), 0.99)
	list, err := listing.Of(l.Model, l.Problem().Typical(listing.MostSamples).X, 8)
	if err != nil || len(list.Rules) != 8 {
		s.Fatal(list, err)
	}
	for _, r := range list.Rules {
		// A bound may stop just short of an input's end.
		tests := slices.DeleteFunc(r.If, func(c listing.Condition) bool {
			return (c.Above == nil || *c.Above < 0.05) && (c.AtMost == nil || *c.AtMost > 0.95)
		})
		bit := func(i int) int { return map[bool]int{true: 1}[tests[i].Above != nil && *tests[i].Above > 0.4] }
		if len(tests) != 3 || tests[1].Input != "a1" || tests[2].Input != "d"+strconv.Itoa(2*bit(0)+bit(1)) || r.Then.Class != strconv.Itoa(bit(2)) {
			s.Errorf("a leading rule is %s", list.Text(r))
		}
	}
}

func piecewiseClaim(s *showing) {
	loose, tight := s.lanes[0], s.lanes[1]
	s.below("the first lane's lines", loose.fields(), 10)
	s.above("the second lane's further lines", tight.fields()-loose.fields(), 0.5)
	s.below("the first lane's error", loose.testError(), 0.05)
	s.below("the second lane's error", tight.testError(), 0.01)
}

func rulesClaim(s *showing) {
	eight, forest := s.lanes[0].accuracy(), s.lanes[1].accuracy()
	sixteen, most := again(s, s.lanes[0], "a.pop=16").accuracy(), again(s, s.lanes[0], "a.pop=32").accuracy()
	s.between("the accuracy of eight rules", eight, 0.87, 0.93)
	s.between("the gain of sixteen", sixteen-eight, 0.015, 0.06)
	s.between("the gain of 32", most-sixteen, 0.015, 0.06)
	s.above("the forest's lead", forest-most, 0.01)
}
