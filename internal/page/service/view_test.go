package service

import "testing"

func TestALaneTakesViewKeysThatSpeakOfAnother(t *testing.T) {
	var s Service
	f, _ := call[struct{ ViewKeys string }](t, &s, "open", args{"link": "a=forest&b=linear"})
	call[any](t, &s, "start", args{"link": "b=linear", "lane": "b", "seed": 1})
	call[any](t, &s, "snapshot", args{"viewKeys": f.ViewKeys})
}
