// Package ebitentrim writes a copy of Ebiten without the parts that the view never runs.
//
// Ebiten has no build tags for them, and the linker must keep them, with the packages that they
// import. text/template costs most: it finds methods by name, so that every exported method of the
// program stays. An edit that no longer fits Ebiten's source is an error.
package ebitentrim

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

// Module is Ebiten's path.
const Module = "github.com/hajimehoshi/ebiten/v2"

// An edit replaces every match of a regular expression.
type edit struct{ pattern, replacement string }

// body gives a function another body.
func body(function, code string) edit {
	return edit{`(?ms)^(func ` + regexp.QuoteMeta(function) + `\([^\n]*\{\n).*?^\}$`, "${1}" + code + "\n}"}
}

func without(function string) edit {
	return body(function, fmt.Sprintf("panic(%q)", function+" is left out by internal/build/ebitentrim"))
}

const (
	builtinShaders = "internal/builtinshader/shader.go"
	shaderTemplate = "(?s)var tmpl = [^`]*`([^`]*)`\\)\\)"
)

var edits = map[string][]edit{
	// Shaders are made from templates. Those that need no colour matrix are made by the build.
	builtinShaders:                    {{shaderTemplate, ""}, body("ShaderSource", "return []byte(sources[filter][address])")},
	"internal/colormshader/shader.go": {{shaderTemplate, ""}, without("ShaderSource")},
	// The view's shaders count in pixels.
	"internal/legacyshader/convert.go": {without("convertToPixels")},
	// Debugging: logs, and dumps of images.
	"internal/debug/caller.go":             {without("FirstCaller")},
	"internal/thread/thread.go":            {body("logDiscardedCall", "")},
	"internal/atlas/gpuresources.go":       {{`slog\.(Debug|Error)\(`, "func(...any) {}("}},
	"internal/graphicscommand/image.go":    {without("(i *Image) dumpTo")},
	"internal/graphicscommand/image_js.go": {without("DumpImages")},
	// The shader compiler's only regular expressions. The last merely removes blank lines.
	"internal/graphics/shader.go": {
		{`var reUnit = .*`, ""},
		{`reUnit\.FindSubmatch\(line\)\s+if m == nil`, `bytes.Fields(line); if len(m) != 2 || string(m[0]) != "//kage:unit"`},
	},
	"internal/shader/expr.go": {
		{`var textureVariableRe = .*`, ""}, {`"regexp"`, `"strings"`},
		{`textureVariableRe\.FindStringSubmatch\(e\.Name\); m != nil`, `strings.Split(e.Name, "__t"); len(m) == 2 && m[0] == "" && m[1] != "" && strings.Trim(m[1], "0123456789") == ""`},
	},
	"internal/shaderir/glsl/glsl.go": {{`(?m)^.*\bnls\b.*$`, ""}},
	// Running as a guest of another process, over a socket.
	"internal/ui/ui_other.go": {{`vmguest\.MarkGuest\(false\)`, ""}},
}

// Write copies some of the module's files, given by their paths within it, from one folder to another.
func Write(to, from string, files []string) error {
	for name := range edits {
		if !slices.Contains(files, name) {
			return fmt.Errorf("the view no longer uses Ebiten's %s", name)
		}
	}
	if err := os.RemoveAll(to); err != nil {
		return err
	}
	for _, name := range append(files, "go.mod") {
		source, err := os.ReadFile(filepath.Join(from, name))
		if err == nil && edits[name] != nil {
			source, err = trim(name, source)
		}
		if err == nil {
			err = os.MkdirAll(filepath.Join(to, path.Dir(name)), 0o755)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(to, name), source, 0o644)
		}
		if err != nil {
			return fmt.Errorf("trimming Ebiten's %s: %w", name, err)
		}
	}
	return nil
}

func trim(name string, source []byte) ([]byte, error) {
	if name == builtinShaders {
		sources, err := expandShaders(source)
		if err != nil {
			return nil, err
		}
		source = fmt.Appendf(source, "\nvar sources = %#v\n", sources)
	}
	for _, e := range edits[name] {
		pattern := regexp.MustCompile(e.pattern)
		if !pattern.Match(source) {
			return nil, fmt.Errorf("nothing matches %s", e.pattern)
		}
		source = pattern.ReplaceAll(source, []byte(e.replacement))
	}
	return dropUnusedImports(source)
}

// expandShaders executes Ebiten's template for each filter and each way of addressing.
func expandShaders(source []byte) (sources [3][3]string, err error) {
	found := regexp.MustCompile(shaderTemplate).FindSubmatch(source)
	if found == nil {
		return sources, fmt.Errorf("nothing matches %s", shaderTemplate)
	}
	shader, err := template.New("").Option("missingkey=error").Parse(string(found[1]))
	for i := 0; i < 9 && err == nil; i++ {
		var text strings.Builder
		err = shader.Execute(&text, map[string]int{
			"Filter": i / 3, "FilterNearest": 0, "FilterLinear": 1, "FilterPixelated": 2,
			"Address": i % 3, "AddressUnsafe": 0, "AddressClampToZero": 1, "AddressRepeat": 2,
		})
		sources[i/3][i%3] = text.String()
	}
	return sources, err
}

func dropUnusedImports(source []byte) ([]byte, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	used := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			used[fmt.Sprint(selector.X)] = true
		}
	}
	imports := file.Decls[0].(*ast.GenDecl)
	imports.Specs = slices.DeleteFunc(imports.Specs, func(spec ast.Spec) bool {
		one := spec.(*ast.ImportSpec)
		imported, _ := strconv.Unquote(one.Path.Value) // the parser has checked it
		return one.Name == nil && !used[path.Base(imported)]
	})
	var trimmed bytes.Buffer
	err = format.Node(&trimmed, positions, file)
	return trimmed.Bytes(), err
}
