package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/page/service"
)

// The marks stand in the unused columns, and in one cell of a column that is used.
const markedWord, markedNumber, markedCell = "Zqxjv", "70707", "0.31313131"

func markedTable(random *rand.Rand, rows int) string {
	text := fmt.Sprintf("# by %s\nwho,x,phone,z,y\n%[1]s,%s,%s1,0.5,1\n", markedWord, markedCell, markedNumber)
	for i := range rows {
		x, z := random.Float64(), random.Float64()
		text += fmt.Sprintf("%s%d,%.3f,%s%d,%.3f,%.3f\n", markedWord, i, x, markedNumber, random.IntN(1000), z, x+z*z)
	}
	return text
}

// unpacked is a text with all that its links carry.
func unpacked(text string) string {
	for _, match := range regexp.MustCompile(`(?:data|chain)=([\w-]+)`).FindAllStringSubmatch(text, -1) {
		content, _ := link.Unpack(match[1])
		text += unpacked(string(content))
	}
	return text
}

func checkNoLeak(t *testing.T, where, text string) {
	t.Helper()
	if found := regexp.MustCompile(markedWord + `|\b` + markedNumber + `\d{1,3}\b`).FindString(regexp.MustCompile(`\.\d+`).ReplaceAllString(unpacked(text), "")); found != "" {
		t.Errorf("%s holds %s", where, found)
	}
}

func TestNothingThatIsWrittenHoldsAnUnusedColumn(t *testing.T) {
	for seed, kind := range kinds.All() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			d, random := newWorkdir(t), rand.New(rand.NewPCG(uint64(seed), 1))
			d.write("t.csv", markedTable(random, 20+random.IntN(60)))
			d.write("test.csv", markedTable(random, 10))
			args := []string{"run", "--data", "t.csv", "output=y&holdout=0&samples=200&a=" + kind.Name, map[bool]string{false: "inputs=x,z", true: "inputs=x"}[kind.OneInput]}
			if random.IntN(2) == 0 {
				args = append(args, "--test", "test.csv")
			}
			checkNoLeak(t, "the table", d.do(append(args, "--save", "m.json", "--curves", "c.csv", "--table", "t.md", "--plot", "p.svg")...).stdout)
			frozen := d.do(append(args, "--json", "--save", "frozen.json", "--predict-only")...)
			checkNoLeak(t, "the JSON", frozen.stdout)
			checkNoLeak(t, "the predictions", d.do("predict", "m.json", "test.csv").stdout)
			for _, name := range []string{"m.json", "frozen.json", "c.csv", "t.md", "p.svg"} {
				checkNoLeak(t, name, d.read(name))
			}
			if !strings.Contains(unpacked(d.read("m.json")), markedCell) || strings.Contains(d.read("frozen.json"), "data=") {
				t.Error("the whole model should carry its table, and one for predicting only should not")
			}
			if told := strings.Contains(frozen.stderr, "holds them"); told != (kind.Name == "knn") {
				t.Errorf("saving for predicting only says %q", frozen.stderr)
			}
		})
	}
}

func TestNothingThatThePageHandsOnHoldsAnUnusedColumn(t *testing.T) {
	for _, rows := range []int{30, 3000} {
		random := rand.New(rand.NewPCG(1, uint64(rows)))
		table, test := []byte(markedTable(random, rows)), []byte(markedTable(random, 10))
		call := func(s *service.Service, name, request string, attached []byte) ([]byte, []byte) {
			reply, attached, err := s.Call(name, []byte(request), attached)
			if err != nil {
				t.Fatal(name, err)
			}
			checkNoLeak(t, name, string(reply)+string(attached))
			return reply, attached
		}
		var page, offline service.Service
		call(&page, "file", `{"name": "t.csv"}`, table)
		call(&page, "file", `{"name": "test.csv", "test": true}`, test)
		text := setup.NewFile("test.csv", test).AttachAsTest(setup.NewFile("t.csv", table).Attach(link.Parse("inputs=x,z&output=y&a=linear&title=One&goal=mae<1"))).String()
		call(&page, "share", fmt.Sprintf(`{"link": %q}`, text), nil)
		call(&page, "judge", fmt.Sprintf(`{"link": %q}`, text), nil)
		call(&page, "chain", fmt.Sprintf(`{"links": %q}`, text+"\n"+strings.Replace(text, "One", "Two", 1)), nil)

		// What the offline file gets is enough to run the experiment.
		var parcel protocol.HandOnReply
		reply, files := call(&page, "handOn", fmt.Sprintf(`{"link": %q}`, text), nil)
		if err := protocol.Decode(reply, files, &parcel); err != nil {
			t.Fatal(err)
		}
		if parcel.Name != "" {
			call(&offline, "file", `{"name": "t.csv"}`, files[:parcel.DataBytes])
		}
		call(&offline, "file", `{"name": "test.csv", "test": true}`, files[parcel.DataBytes:])
		call(&offline, "start", fmt.Sprintf(`{"link": %q, "lane": "a"}`, parcel.Link), nil)
	}
}
