package main

import (
	"encoding/base64"
	"path/filepath"
	"strconv"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const moduleName, moduleTypesName, moduleExampleName = "fieldlab.mjs", "fieldlab.d.mts", "module.html"

// module folds the workers' program and Go's runtime into one script that needs no page.
func (b *builder) module() error {
	outputs, err := b.bundle("src/module.ts", "module", esbuild.FormatESModule, func(o *esbuild.BuildOptions) {
		o.Splitting, o.Inject = false, []string{b.web("src/kit/scope.ts")}
		o.Define = map[string]string{
			"PROGRAM":    strconv.Quote(base64.StdEncoding.EncodeToString(b.files[programPath("worker")])),
			"globalThis": "scope", "fs": "scope.fs",
		}
		o.Footer = map[string]string{"js": "/*!\n" + strings.ReplaceAll(string(b.files[noticesName]), "*/", "* /") + "*/"}
	})
	if err != nil {
		return err
	}
	b.files[moduleName] = outputs[0].Contents
	return copyFile(b.web(""), filepath.Join(b.root, "examples"), moduleExampleName)
}
