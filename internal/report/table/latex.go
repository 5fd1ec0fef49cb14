package table

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
)

// LaTeX is a table float that needs no package, with the link and the notes as comments.
func (t Table) LaTeX() []byte {
	t = t.printed()
	var file bytes.Buffer
	fmt.Fprintf(&file, "%% %s\n\\begin{table}\n\\centering\\footnotesize\n\\caption{%s}\n\\begin{tabular}{", t.Link, latex(t.Caption))
	for _, c := range t.Columns {
		file.WriteString(map[bool]string{false: "l", true: "r"}[c.Numbers])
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
		'Δ': `$\Delta$`, 'Σ': `$\Sigma$`, 'Ω': `$\Omega$`, 'Φ': `$\Phi$`, 'Θ': `$\Theta$`, 'Λ': `$\Lambda$`,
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

func latex(text string) string {
	var b strings.Builder
	for _, r := range oneLine(text) {
		b.WriteString(cmp.Or(commands[r], string(r)))
	}
	return b.String()
}
