package sim_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/fixed"
	"fieldlab/sim/lwpr"
	"fieldlab/sim/split"
	"fieldlab/sim/xcsf"
)

var addNames = flag.Bool("add-names", false, "add new exported names to testdata/exported.txt")

func lines(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

// TestExportedNames holds every exported name to its type. Lines may be added
// to the file, and each is then a promise: none is ever changed or removed.
func TestExportedNames(t *testing.T) {
	const path = "testdata/exported.txt"
	now, promised := exported(t), lines(t, path)
	for _, line := range promised {
		if !slices.Contains(now, line) {
			t.Errorf("gone or changed: %s", line)
		}
	}
	switch added := slices.DeleteFunc(slices.Clone(now), func(line string) bool { return slices.Contains(promised, line) }); {
	case t.Failed() || len(added) == 0:
	case *addNames:
		if err := os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("unexport these, or promise them with -add-names:\n%s", strings.Join(added, "\n"))
	}
}

// exported has a line for each name that another module can use.
func exported(t *testing.T) (all []string) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.Export}}", "fieldlab/sim/...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		files[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for path := range files {
		if !strings.HasPrefix(path, "fieldlab/") || strings.Contains(path, "/internal/") {
			continue
		}
		p, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
			for _, part := range describe(p.Scope().Lookup(name)) {
				all = append(all, path+"."+name+part)
			}
		}
	}
	slices.Sort(all)
	return all
}

func describe(o types.Object) (parts []string) {
	if c, isConstant := o.(*types.Const); isConstant {
		return []string{fmt.Sprintf(" %s = %s", spell(c.Type()), c.Val().ExactString())}
	}
	if _, isType := o.(*types.TypeName); !isType {
		return []string{" " + spell(o.Type())}
	}
	switch u := o.Type().Underlying().(type) {
	case *types.Struct:
		if parts = append(parts, " struct"); types.Comparable(u) {
			parts = append(parts, " comparable")
		}
		for i := range u.NumFields() {
			if f := u.Field(i); f.Exported() {
				parts = append(parts, strings.TrimRight(fmt.Sprintf(".%s %s %s", f.Name(), spell(f.Type()), u.Tag(i)), " "))
			}
		}
	case *types.Interface:
		parts = append(parts, fmt.Sprintf(" interface of %d methods", u.NumMethods()))
	default:
		parts = append(parts, " "+spell(u))
	}
	for _, receiver := range []types.Type{o.Type(), types.NewPointer(o.Type())} {
		for m := range types.NewMethodSet(receiver).Methods() {
			if part := "." + m.Obj().Name() + " " + spell(m.Type()); m.Obj().Exported() && !internal(m.Type()) && !slices.Contains(parts, part) {
				if _, byPointer := receiver.(*types.Pointer); byPointer {
					part += ", by pointer"
				}
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// internal reports whether a method takes what no other module can give it.
func internal(method types.Type) bool {
	return strings.Contains(method.(*types.Signature).Params().String(), "fieldlab/internal/")
}

// spell writes a type without the names of parameters, which are no promise.
func spell(t types.Type) string {
	s, isFunction := t.(*types.Signature)
	if !isFunction {
		return types.TypeString(t, (*types.Package).Name)
	}
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var list []*types.Var
		for v := range tuple.Variables() {
			list = append(list, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(list...)
	}
	return types.TypeString(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic()), (*types.Package).Name)
}

// TestReleasedLinksAreAccepted has every key at the ends of its released range.
func TestReleasedLinksAreAccepted(t *testing.T) {
	for _, text := range lines(t, "testdata/accepted-v1.txt") {
		if _, err := sim.Parse(text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

// TestReleasedSettingsAreAccepted has the library's ranges, of which some are wider than a link's.
func TestReleasedSettingsAreAccepted(t *testing.T) {
	accepted := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Error(err)
		}
	}
	for end := range 2 {
		count := func(ends ...int) int { return ends[end] }
		number := func(ends ...float64) float64 { return ends[end] }
		const most, tiny = math.MaxInt, math.SmallestNonzeroFloat64

		x := xcsf.Defaults()
		x.PopulationLimit, x.CoverRadius, x.MinCoverRadius = count(1, 1e6), number(1e-6, 100), number(1e-6, 100)
		x.TargetError, x.LearningRate, x.AccuracyScale, x.AccuracyPower = number(1e-12, 1e12), number(0.001, 1), number(0.001, 1), count(1, 50)
		x.BreedingInterval, x.TournamentShare, x.CrossoverRate, x.Mutations = count(0, most), number(0.01, 1), number(0, 1), number(0, 1000)
		x.SubsumptionExperience, x.DeletionExperience, x.DeletionFitness = count(0, most), count(0, most), number(0, 1)
		x.EndAt, x.ClosestCount = count(0, most), count(1, 1000)
		x.Local.StepSize, x.Local.Forgetting, x.Local.Prior, x.Local.Nu = number(1e-9, 100), number(0.01, 1), number(1e-9, 1e9), number(0, math.Inf(1))
		accepted(xcsf.New(count(1, 20), x, 1))

		l := lwpr.Defaults()
		l.InitD, l.InitAlpha, l.MetaRate, l.Penalty = []float64{number(1e-12, 1e12)}, number(0, 1e9), number(0, 1e9), number(0, 1e6)
		l.WGen, l.WPrune, l.InitLambda, l.FinalLambda, l.TauLambda = number(0, 1), number(0, 1), number(tiny, 1), number(tiny, 1), number(0, 1)
		l.InitS2, l.AddThreshold, l.Cutoff, l.FieldLimit = number(1e-30, 1e6), number(0, 1), number(0, 1), count(0, most)
		accepted(lwpr.New(count(1, 256), l))

		s := split.Defaults()
		s.CellLimit, s.DistinctSamples = count(1, 100_000), count(0, most)
		accepted(split.New(count(1, 100), s))

		f := fixed.Defaults()
		f.Intervals, f.ErrorRate = slices.Repeat([]fixed.Interval{{Low: number(0, -1e30), High: number(1e-30, 1e30)}}, count(1, 1000)), number(tiny, 1)
		accepted(fixed.New(f))
	}
}
