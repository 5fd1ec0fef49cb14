package main

import (
	"errors"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const bootPath = "build/boot.js"

// boot bundles the script that runs first. A browser that is too old for the rest must still read it, to say so.
func (b *builder) boot() error {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{b.web("src/boot.ts")}, Bundle: true, Format: esbuild.FormatIIFE, Target: esbuild.ES2015,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		return errors.New(strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	b.files[bootPath] = result.OutputFiles[0].Contents
	return nil
}
