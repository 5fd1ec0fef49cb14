package table

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"
)

// LaTeX is a table float that needs no package, with the link and the notes as comments.
func (t Table) LaTeX() []byte {
	t = t.printed()
	var file bytes.Buffer
	fmt.Fprintf(&file, "%% %s\n\\begin{table}\n\\centering\\footnotesize\n\\caption{%s}\n\\begin{tabular}{", t.Link, latex(t.Caption))
	for _, c := range t.Columns {
		if c.Wraps {
			file.WriteString(`p{0.7\linewidth}`)
		} else {
			file.WriteString(map[bool]string{false: "l", true: "r"}[c.Numbers])
		}
	}
	file.WriteString("}\n\\hline\n")
	for i, line := range t.written(latex, `\textbf{%s}`) {
		fmt.Fprintf(&file, "%s \\\\\n", strings.Join(line, " & "))
		if i == 0 {
			file.WriteString("\\hline\n")
		}
	}
	file.WriteString("\\hline\n\\end{tabular}\n\\end{table}\n")
	for _, note := range t.Notes {
		fmt.Fprintf(&file, "%% %s\n", latex(note))
	}
	return file.Bytes()
}

// commands stand for the signs that LaTeX reads as markup, prints as others, or
// does not know unaided. Accented letters stay as UTF-8, which it reads.
var commands = func() map[rune]string {
	all := map[rune]string{
		'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '|': `\textbar{}`, '<': `\textless{}`, '>': `\textgreater{}`,
		'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': `\textasciigrave{}`, '"': `\texttt{"}`,
		'±': `$\pm$`, '·': `$\cdot$`, '×': `$\times$`, '−': `$-$`, '√': `$\surd$`, '∞': `$\infty$`, '≤': `$\le$`, '≥': `$\ge$`,
	}
	for _, entry := range strings.Fields(`Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega
		≈\approx ≠\ne ∼\sim ∝\propto ∂\partial ∇\nabla ∑\sum ∫\int ∈\in →\to ←\gets ↑\uparrow ↓\downarrow ′\prime ⁻^- ⁺^+`) {
		sign, size := utf8.DecodeRuneInString(entry)
		all[sign] = "$" + entry[size:] + "$"
	}
	// LaTeX's default font encoding lacks these letters.
	for _, letter := range "ĄąĘęĮįŲųǪǫÐðÞþĐđŊŋ˛«»‹›‚„" {
		all[letter] = `{\fontencoding{T1}\selectfont ` + string(letter) + "}"
	}
	for _, sign := range "&%$#_{}" {
		all[sign] = `\` + string(sign)
	}
	for i, name := range strings.Fields(`\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega`) {
		all['α'+rune(i)] = "$" + name + "$"
	}
	for digit, raised := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹") {
		all[raised], all['₀'+rune(digit)] = fmt.Sprintf("$^%d$", digit), fmt.Sprintf("$_%d$", digit)
	}
	return all
}()

// latex escapes a text. A letter that pdfLaTeX may not know, such as a Cyrillic one, is
// printed only where it does or the engine reads Unicode, and otherwise as a question mark.
func latex(text string) string {
	const lastSafe = 'ÿ'
	var b strings.Builder
	for _, r := range oneLine(text) {
		if _, known := commands[r]; known || r <= lastSafe {
			b.WriteString(cmp.Or(commands[r], string(r)))
		} else {
			fmt.Fprintf(&b, `\ifdefined\Umathcode %c\else\ifcsname u8:\detokenize{%[1]c}\endcsname %[1]c\else?\fi\fi{}`, r)
		}
	}
	return b.String()
}
