// Package protocol declares what the page and its workers say to each other.
// A call named open has an OpenRequest and an OpenReply, and a line in package
// service's table. The shell's types are generated from them:
//
//	go test ./internal/page/protocol -update
package protocol

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
)

// Attachment lets bytes travel beside the JSON of a request or a reply that embeds it.
type Attachment struct {
	Bytes []byte `json:"-"`
}

func (a *Attachment) attachment() *[]byte { return &a.Bytes }

type carrier interface{ attachment() *[]byte }

// Decode fills the request that a pointer points to. It refuses keys and bytes
// for which the request has no place.
func Decode(text, attached []byte, request any) error {
	if c, carries := request.(carrier); carries {
		*c.attachment() = attached
	} else if len(attached) > 0 {
		return errors.New("it takes no attachment")
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(request)
}

// Encode writes the reply that a pointer points to.
func Encode(reply any) (text, attached []byte, err error) {
	if c, carries := reply.(carrier); carries {
		attached = *c.attachment()
	}
	fill(reflect.ValueOf(reply))
	text, err = json.Marshal(reply)
	return text, attached, err
}

// fill makes nil slices and maps empty, so that only a pointer is ever sent as
// null, as the generated types promise.
func fill(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		fill(v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i))
		}
	case !v.CanSet():
	case kind == reflect.Map && v.IsNil():
		v.Set(reflect.MakeMap(v.Type()))
	case kind == reflect.Slice && v.IsNil():
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	case kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			fill(v.Index(i))
		}
	}
}
