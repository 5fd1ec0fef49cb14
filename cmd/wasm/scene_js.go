package main

import (
	"reflect"
	"syscall/js"

	"fieldlab/internal/picture/scene"
)

// readScene reads the shell's scene without encoding/json, which would add a
// tenth to the view's download.
func readScene(from js.Value) (s scene.Scene) {
	read(reflect.ValueOf(&s).Elem(), from)
	return s
}

func read(to reflect.Value, from js.Value) {
	switch to.Kind() {
	case reflect.Struct:
		for i := range to.NumField() {
			read(to.Field(i), from.Get(scene.Key(to.Type().Field(i).Name)))
		}
	case reflect.Slice:
		to.Grow(from.Length())
		to.SetLen(from.Length())
		for i := range to.Len() {
			read(to.Index(i), from.Index(i))
		}
	case reflect.String:
		to.SetString(from.String())
	case reflect.Bool:
		to.SetBool(from.Bool())
	case reflect.Int:
		to.SetInt(int64(from.Int()))
	default:
		to.SetFloat(from.Float())
	}
}
