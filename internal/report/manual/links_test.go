package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	code     = regexp.MustCompile("(?ms)^```.*?^```$")
	span     = regexp.MustCompile("`[^`\n]*`")
	relative = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unspoken = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestRelativeLinksLeadSomewhere(t *testing.T) {
	found := 0
	for _, pattern := range []string{"../../../*.md", "../../../docs/*.md", "../../../docs/*/*.md"} {
		pages, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, page := range pages {
			for _, match := range relative.FindAllStringSubmatch(span.ReplaceAllString(prose(t, page), ""), -1) {
				found++
				target := page
				path, anchor, _ := strings.Cut(match[1], "#")
				if path != "" {
					target = filepath.Join(filepath.Dir(page), path)
				}
				if _, err := os.Stat(target); err != nil {
					t.Errorf("%s links to %s, which does not exist", page, match[1])
				} else if anchor != "" && filepath.Ext(target) == ".md" && !hasHeading(prose(t, target), anchor) {
					t.Errorf("%s links to %s, which has no such heading", page, match[1])
				}
			}
		}
	}
	if found == 0 {
		t.Error("no links were found")
	}
}

// prose is a page without its blocks of code.
func prose(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return code.ReplaceAllString(string(text), "")
}

// hasHeading spells each heading as GitHub does in an anchor.
func hasHeading(text, anchor string) bool {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		if strings.ReplaceAll(unspoken.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
