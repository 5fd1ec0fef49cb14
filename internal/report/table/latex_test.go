package table

import "testing"

func TestLaTeXGivesPDFLaTeXNoLetterThatItLacks(t *testing.T) {
	const want = `é $\approx$ {\fontencoding{T1}\selectfont ę} \ifdefined\Umathcode Ж\else\ifcsname u8:\detokenize{Ж}\endcsname Ж\else?\fi\fi{}`
	if got := latex("é ≈ ę Ж"); got != want {
		t.Errorf("got %s", got)
	}
}
