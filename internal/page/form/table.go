package form

import (
	"slices"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/sim/result"
)

// Table is what there is to say of a data file, whatever the lanes.
type Table struct {
	Warnings   []Warning           `json:"warnings"`
	Importance []result.Importance `json:"importance"`
	// Plane is for the first seed.
	Plane *result.Plane `json:"plane"`
}

// Warning is a reason not to trust the errors. If it has a Remedy, that is to give Key this Value.
type Warning struct {
	Text   string `json:"text"`
	Remedy string `json:"remedy"`
	Key    string `json:"key"`
	Value  string `json:"value"`
}

// DescribeTable gives nil for a function.
func DescribeTable(e *experiment.Experiment) *Table {
	survey := e.Setup.Survey
	if survey == nil {
		return nil
	}
	t := &Table{Importance: survey.Importance(), Plane: survey.Plane(e.Seeds()[:1])}
	for _, w := range e.Warnings() {
		t.Warnings = append(t.Warnings, Warning{Labelled(e, w.Text), w.Remedy, w.Change.Key, w.Change.Value})
	}
	return t
}

// Waiting is the form of a link whose data or model file is not at hand. It keeps the link as
// it was given, and has no lanes and no pictures that could be taken for its own.
func Waiting(e *experiment.Experiment, given link.Pairs) Form {
	looks := e.Link.Keep(func(key string) bool { return slices.Contains([]string{"theme", "type", "embed", "resume"}, key) })
	f := Describe(experiment.NewResolver(nil).Resolve(looks.With("panels", "none").With("play", "0")))
	f.Link, f.Lanes, f.Wanted = given.String(), nil, e.Wanted
	f.WantsTest, f.WantedPrint = e.WantedKey == "testfile", given.Get("fingerprint")
	if f.WantsModel = e.Wanted == ""; f.WantsModel {
		f.Wanted, f.WantedPrint = e.View.Resume.Name, ""
	} else if f.WantsTest {
		f.WantedPrint = given.Get("testfingerprint")
	}
	return f
}

// ControlsOf gives the controls of some of the settings outside the lanes, with a link's values.
func ControlsOf(keys []string, given link.Pairs) (list []Control) {
	rows := experiment.Settings()
	for _, key := range keys {
		c := control(rows.Find(key), "", given)
		if c.Given {
			c.Value = given.Get(key)
		}
		list = append(list, c)
	}
	return list
}
