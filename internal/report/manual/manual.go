// Package manual writes the settings out for people: as the command
// line's help, and as the tables of docs/settings.md.
package manual

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
)

// section is some settings under a heading.
type section struct {
	// learner is the name of the learner whose settings these are, if any.
	learner      string
	title, about string
	settings     []*setting.Setting
}

func (s section) key(of *setting.Setting) string {
	if s.learner != "" {
		return "a." + of.Key
	}
	return of.Key
}

func sections() []section {
	shaping := section{title: "Experiment", about: "What is learned, and for how long."}
	others := section{title: "Studies and the page", about: "These change no lane's samples or settings, except that tune and fair put what they find in the link."}
	for _, s := range experiment.Settings() {
		if s.Cosmetic {
			others.settings = append(others.settings, s)
		} else {
			shaping.settings = append(shaping.settings, s)
		}
	}
	all := []section{shaping, {
		title: "Lanes", settings: []*setting.Setting{experiment.LearnerSetting("a", setting.Facts{})},
		about: "Lanes b, c and d take the same keys as a. With no lane named, a function gets a=xcsf&b=lwpr, and a table a=forest&b=linear.",
	}}
	all = append(all, section{"agent", "Agents", "In a world, such as fn=car, every lane has these too, and its learner has defaults of its own.", experiment.AgentSettings()})
	for _, k := range kinds.All() {
		all = append(all, section{k.Name, k.Label, "With a=" + k.Name + ". " + k.About, experiment.LaneSettings(k)})
	}
	return append(all, others)
}

// Text is the help on "settings" or on one learner, or "" for any other topic.
func Text(topic string) string {
	var parts []string
	for _, part := range sections() {
		if topic != "settings" && (topic == "" || topic != part.learner) {
			continue
		}
		parts = append(parts, strings.ToUpper(part.title)+"\n"+wrap(part.about, ""))
		for _, s := range part.settings {
			const indent = "      "
			parts = append(parts, fmt.Sprintf("  %s: %s\n", part.key(s), name(s))+
				wrap(meaning(s), indent)+wrap("Values: "+allowed(s)+". Default: "+standard(s, "")+".", indent))
		}
	}
	return strings.Join(parts, "\n")
}

// Markdown is every setting, as tables. What several learners share is explained once.
func Markdown() string {
	var b strings.Builder
	explainedIn := map[string]string{}
	brief := strings.NewReplacer("a number from ", "", "a whole number from ", "whole, ")
	for _, part := range sections() {
		fmt.Fprintf(&b, "\n## %s\n\n%s\n\n", part.title, part.about)
		row(&b, "Key", "Default", "Values", "Meaning")
		b.WriteString("|---|---|---|---|\n")
		for _, s := range part.settings {
			text := "**" + name(s) + ".** " + meaning(s)
			if first, known := explainedIn[s.Key+s.Help]; known {
				text = "As for " + first + "."
			} else {
				explainedIn[s.Key+s.Help] = part.title
			}
			row(&b, "`"+part.key(s)+"`", standard(s, "`"), brief.Replace(allowed(s)), text)
		}
		writeOptions(&b, part, explainedIn)
	}
	return b.String()
}

// writeOptions lists the choices of which there is more to say than their names.
func writeOptions(b *strings.Builder, part section, explainedIn map[string]string) {
	gap := "\n"
	for _, s := range part.settings {
		for _, o := range s.Options {
			line := fmt.Sprintf("- `%s=%s`: %s%s\n", part.key(s), o.Value, o.Help, needs(o.Needs))
			if (o.Help != "" || o.Needs != nil) && explainedIn[line] == "" {
				b.WriteString(gap + strings.Replace(line, ":  ", ": ", 1))
				gap, explainedIn[line] = "", part.title
			}
		}
	}
}

func row(b *strings.Builder, cells ...string) {
	for _, cell := range cells {
		b.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	b.WriteString("|\n")
}

func name(s *setting.Setting) string {
	if s.Symbol != "" && s.Symbol != s.Key {
		return s.Label + " (" + s.Symbol + ")"
	}
	return s.Label
}

func meaning(s *setting.Setting) string { return s.Help + needs(s.Needs) }

func needs(c *setting.Condition) string {
	if c == nil {
		return ""
	}
	return " Needs " + c.Text + "."
}

func allowed(s *setting.Setting) string {
	if s.Unit != "" {
		return s.Allowed() + " (" + s.Unit + ")"
	}
	return s.Allowed()
}

// standard describes a setting's default, with a literal one between quotes.
func standard(s *setting.Setting, quote string) string {
	switch {
	case s.Stated() == "" && s.Derived == "":
		return "not set"
	case s.Stated() == "":
		return s.Derived
	case s.Derived == "":
		return quote + s.Stated() + quote
	}
	return quote + s.Stated() + quote + "; " + s.Derived
}

func wrap(text, indent string) string {
	const width = 80
	var lines strings.Builder
	line := ""
	for word := range strings.FieldsSeq(text) {
		if line != "" && utf8.RuneCountInString(indent+line+word) > width {
			lines.WriteString(indent + strings.TrimSpace(line) + "\n")
			line = ""
		}
		line += word + " "
	}
	return lines.String() + indent + strings.TrimSpace(line) + "\n"
}
