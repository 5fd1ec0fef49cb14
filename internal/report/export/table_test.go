package export

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
)

func TestOnlyAFileBeyondASCIIIsMarkedAsUTF8(t *testing.T) {
	for name, start := range map[string]string{"Größe": "\ufefffield,", "size": "field,"} {
		packed, _ := link.Pack([]byte(name + ",y\n1,2\n2,5\n4,1\n3,3\n9,2\n"))
		_, models := finish(t, "samples=20&a=lwpr&data="+packed)
		var file strings.Builder
		if err := Population(&file, models[0]); err != nil || !strings.HasPrefix(file.String(), start) || !strings.Contains(file.String(), "centre "+name) {
			t.Errorf("%s: the file is %.100q: %v", name, file.String(), err)
		}
	}
}
