package run

import "fieldlab/internal/lab/experiment"

// KeepAdapting calls off an end phase that the model's link does not ask for. A
// run's is planned by its length, which means nothing to samples that never end.
func (s *Saved) KeepAdapting() {
	ending := s.Models.Kind().Ending
	if s.EndPhase == 0 || ending == nil {
		return
	}
	prefix := experiment.LanesNamed(s.Link)[0] + "."
	if ending.AskedFor(func(key string) string { return s.Link.Get(prefix + key) }) {
		return
	}
	for _, m := range s.Models {
		ending.CallOff(m.Learner)
	}
	for _, key := range ending.Switches {
		s.Link = s.Link.With(prefix+key, "0")
	}
	s.EndPhase = 0
}
