package protocol

import (
	"strings"
	"testing"

	"fieldlab/internal/page/form"
)

func TestARequestTakesOnlyItsOwn(t *testing.T) {
	var file FileRequest
	if err := Decode([]byte(`{"name":"a.csv"}`), []byte("x"), &file); err != nil || file.Name != "a.csv" || string(file.Bytes) != "x" {
		t.Errorf("the request is %+v: %v", file, err)
	}
	if err := Decode([]byte(`{"link":"","lane":"a"}`), nil, new(OpenRequest)); err == nil || !strings.Contains(err.Error(), "lane") {
		t.Error("another call's key gives", err)
	}
	if Decode([]byte(`{}`), []byte("x"), new(OpenRequest)) == nil {
		t.Error("bytes were dropped in silence")
	}
}

func TestOnlyPointersAreNull(t *testing.T) {
	text, attached, err := Encode(&OpenReply{Form: form.Form{Lanes: []form.Lane{{}}}, Attachment: Attachment{[]byte("x")}})
	if err != nil || string(attached) != "x" {
		t.Fatalf("%q is attached: %v", attached, err)
	}
	for _, want := range []string{`"values":{}`, `"given":[]`, `"inputs":[]`, `"optima":[]`, `"lesson":null`} {
		if !strings.Contains(string(text), want) {
			t.Errorf("no %s in %s", want, text)
		}
	}
}
