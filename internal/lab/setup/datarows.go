package setup

import (
	"errors"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
)

// ReadingKeys say how a file is read.
var ReadingKeys = []string{"encoding", "header", "missing", "dates", "categories"}

// readingRows are those of ReadingKeys.
func (s *Setup) readingRows(withData *setting.Condition) setting.Rows {
	var encodings []setting.Option
	for _, e := range datafile.Encodings {
		encodings = append(encodings, setting.Option{Value: e.Name, Label: e.Label})
	}
	return setting.Rows{
		{
			Key: "encoding", Field: setting.Choice(&s.Reading.Encoding, encodings...), Needs: withData,
			Label: "Encoding", Help: "How the file's bytes stand for letters. A byte-order mark overrides it.",
		},
		{
			Key: "header", Field: headerField(&s.Reading.Header), Needs: withData, Derived: "found from the first rows",
			Label: "Header line", Help: "The number of the line that holds the columns' names, or none.",
		},
		{
			Key: "missing", Field: namesField(&s.Reading.Missing, "texts or numbers, with commas"), Needs: withData,
			Label: "Also missing", Help: "More cells that mean a missing value, such as M; depth=0 is for one column. With none, codes such as -999 stay numbers.",
		},
		{
			Key: "dates", Needs: withData,
			Field: setting.Choice(&s.Reading.Dates, []setting.Option{
				{Value: datafile.FindOrder, Label: "Only if certain"}, {Value: "dmy", Label: "31/12/24"}, {Value: "mdy", Label: "12/31/24"}, {Value: "ymd", Label: "24/12/31"},
				{Value: datafile.None, Label: "20241231 is a number"},
			}...),
			Label: "Dates", Help: "The order of the day, the month and the year, where the file does not settle it.",
		},
		{
			Key: "categories", Field: namesField(&s.Reading.Categories, "column names, or entries such as clay=red, with commas"), Needs: withData,
			Label: "Categories", Help: "Inputs to take as categories though they hold numbers, or the levels of a category.",
		},
	}
}

func namesField(field *[]string, form string) setting.Field {
	return setting.Parsed(form, func() string { return link.JoinNames(*field) }, func(text string) error { *field = link.Names(text); return nil })
}

func headerField(line *int) setting.Field {
	const form = "a line's number, or none"
	return setting.Parsed(form, func() string {
		if *line > 0 {
			return strconv.Itoa(*line)
		}
		return map[int]string{datafile.NoHeader: "none"}[*line]
	}, func(text string) error {
		text = strings.ToLower(strings.TrimSpace(text))
		switch number, err := strconv.Atoi(text); {
		case text == "":
			*line = datafile.FindHeader
		case text == "none":
			*line = datafile.NoHeader
		case err != nil || number < 1:
			return errors.New("it must be " + form)
		default:
			*line = number
		}
		return nil
	})
}

// testRows say what a table's learners are tested on.
func (s *Setup) testRows(withData *setting.Condition) setting.Rows {
	withTestFile := &setting.Condition{Text: "testfile", Holds: func() bool { return s.TestFile != "" }}
	return setting.Rows{
		{
			Key: "testfile", Field: setting.Text(&s.TestFile, "a file's name"), Needs: withData,
			Label: "Test file", Help: "The name of another file with the same columns, to test on. No rows are then held out. A link never carries it.",
		},
		{
			Key: "testfingerprint", Field: setting.Text(&s.TestFingerprint, "eight hexadecimal digits"), Needs: withTestFile,
			Label: "Test file's fingerprint", Help: "Tells the test file by its content.",
		},
		{
			Key: "test", Group: "Data",
			Needs: setting.Both(withData, &setting.Condition{Text: "no test file", Holds: func() bool { return !withTestFile.Met() }}),
			Field: setting.Choice(&s.Holding, []setting.Option{
				{Value: string(problem.Auto), Label: "Automatic", Help: "Whole places if inputs repeat, and otherwise random rows."},
				{Value: string(problem.Random), Label: "Random rows", Help: "The seed chooses them."},
				{Value: string(problem.Last), Label: "The newest rows", Help: "For forecasting: the last by their dates, or else the end of the file."},
				{Value: string(problem.End), Label: "The file's end", Help: "The last rows, whatever their dates."},
				{Value: string(problem.Places), Label: "Whole places", Help: "Rows with the same inputs stay together, so no replicate of a test row is learned."},
				{Value: string(problem.Online), Label: "Every row, online", Help: "One pass in the file's order: each row is predicted, and then learned."},
			}...),
			Label: "Test on", Help: "Which rows the errors are measured on.",
		},
		{
			Key: "holdout", Field: setting.Real(&s.Holdout, 0, 0.9), Slider: setting.Linear(0, 0.9), Needs: setting.Both(withData, s.inPasses()), Group: setting.OnTarget,
			Derive: func() { setting.Prefer(withTestFile.Met() || s.Holding == problem.Online, &s.Holdout, 0)() }, Derived: "0 with a test file",
			Check: func() error {
				if withTestFile.Met() && s.Holdout > 0 {
					return errors.New("with a test file no rows are held out")
				}
				return nil
			},
			Label: "Held out", Help: "The share of the rows that is kept for testing and never learned from.",
		},
		{
			Key: "testseed", Field: setting.Int(&s.TestSeed, 0, 1<<32-1).Or("own", -1), Needs: withData,
			Label: "Seed of the test rows", Help: "Makes every run hold out the rows that this seed does. Tuning sets it, so that it sees no run's test rows.",
		},
	}
}

// inPasses holds where a table is passed over again and again.
func (s *Setup) inPasses() *setting.Condition {
	return &setting.Condition{Text: "a test other than online", Holds: func() bool { return s.Holding != problem.Online }}
}
