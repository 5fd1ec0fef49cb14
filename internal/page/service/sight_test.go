package service

import "testing"

func TestALaneTakesASightThatSpeaksOfAnother(t *testing.T) {
	var s Service
	f, _ := call[struct{ Sight string }](t, &s, "open", args{"link": "a=forest&b=linear"})
	call[any](t, &s, "start", args{"link": "b=linear", "lane": "b", "seed": 1})
	call[any](t, &s, "snapshot", args{"sight": f.Sight})
}
