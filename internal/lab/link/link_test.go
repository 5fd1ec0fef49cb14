package link

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"
)

var readings = map[string]Pairs{
	"":                                      nil,
	"fn=sine&seed=7":                        {{"fn", "sine"}, {"seed", "7"}},
	"#fn=sine&&":                            {{"fn", "sine"}},
	"https://example.org/lab/":              nil,
	"https://example.org/a=b/#fn=sine":      {{"fn", "sine"}},
	"file:///talk/fieldlab.html?embed=1":    {{"embed", "1"}},
	"index.html?fn=sine&seed=2#seed=3":      {{"fn", "sine"}, {"seed", "3"}},
	"?utm_source=mail&fbclid=1#fn=sine":     {{"fn", "sine"}},
	"formula=x+y":                           {{"formula", "x+y"}},
	"formula=x%2By%2b1":                     {{"formula", "x+y+1"}},
	"formula=x%20%2B%20sin(2%CF%80y)":       {{"formula", "x + sin(2πy)"}},
	"formula=z=x<=1":                        {{"formula", "z=x<=1"}},
	"output=100%&inputs=%zz,%4":             {{"output", "100%"}, {"inputs", "%zz,%4"}},
	"output=why?&inputs=#1":                 {{"output", "why?"}, {"inputs", "#1"}},
	"embed":                                 {{"embed", ""}},
	"output=%ff":                            {{"output", "\uFFFD"}},
	"#file:=1":                              {{"file:", "1"}},
	"output=%3Cimg%20src%3Dx%3E%27%22%26":   {{"output", `<img src=x>'"&`}},
	"#v=1&a=fixed&a.fields=0:1.57,1.57:3.1": {{"v", "1"}, {"a", "fixed"}, {"a.fields", "0:1.57,1.57:3.1"}},
}

func TestParse(t *testing.T) {
	for text, want := range readings {
		if got := Parse(" " + text + "\n"); !slices.Equal(got, want) {
			t.Errorf("%q reads as %q, not %q", text, got, want)
		}
	}
}

// FuzzRoundTrip writes what was read, and has net/url read it too.
func FuzzRoundTrip(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pairs := Parse(text)
		written := pairs.String()
		if strings.ContainsAny(written, " '\"<>#?+\\") {
			t.Fatalf("%q is not safe in a URL, a shell or an attribute", written)
		}
		for _, again := range []string{written, "https://example.org/#" + written} {
			if got := Parse(again); !slices.Equal(got, pairs) {
				t.Fatalf("%q reads back from %q as %q", pairs, again, got)
			}
		}
		query, err := url.ParseQuery(written)
		for _, p := range pairs {
			if err == nil && !slices.Contains(query[p.Key], p.Value) {
				t.Fatalf("net/url does not find %q in %q", p, written)
			}
		}
	})
}

func TestChangesLeaveTheOriginal(t *testing.T) {
	pairs := Parse("a=1&b=2&c=3")
	if got := pairs.With("a", "9").Without("b").String(); got != "c=3&a=9" || pairs.String() != "a=1&b=2&c=3" {
		t.Errorf("got %s, and left %s", got, pairs)
	}
}

func TestPack(t *testing.T) {
	file := []byte("x,y\n1,2\n3,4\n")
	packed, fits := Pack(file)
	if got, err := Unpack(Parse(Pairs{{"data", packed}}.String()).Get("data")); !fits || err != nil || !bytes.Equal(got, file) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := Unpack(packed[:len(packed)/2]); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("half a link gives %v", err)
	}
	noise := make([]byte, MaxPacked)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, large := range [][]byte{noise, make([]byte, MaxUnpacked+1)} {
		if _, fits := Pack(large); fits {
			t.Errorf("%d bytes are said to fit", len(large))
		}
	}
}

func TestUnpackStopsAtItsLimit(t *testing.T) {
	var bomb bytes.Buffer
	w, _ := flate.NewWriter(&bomb, flate.BestSpeed)
	_, _ = w.Write(make([]byte, 32*MaxUnpacked))
	_ = w.Flush() // and never closed: a reader that went on to the end would find it damaged
	if _, err := Unpack(base64.RawURLEncoding.EncodeToString(bomb.Bytes())); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestNames(t *testing.T) {
	names := []string{"Mass (g)", "a, b", `say "x"`, " padded", "=1+1"}
	if got := Names(JoinNames(names)); !slices.Equal(got, names) {
		t.Errorf("got %q", got)
	}
	if got := Names("a, b"); !slices.Equal(got, []string{"a", "b"}) || Names("") != nil {
		t.Errorf("got %q, and %q of nothing", got, Names(""))
	}
}
