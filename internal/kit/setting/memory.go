package setting

// MemoryKey is the key of the Memory row.
const MemoryKey = "memory"

// Memory is the row by which every learner is told how long to remember, in
// samples of the stream, wherever they fall. The field's 0 stands for all.
//
// A learner may drop what is older than that, or let it fade by [Fade].
func Memory(field *int) *Setting {
	return &Setting{
		Key: MemoryKey, Field: Int(field, 10, 1e9).Or("all", 0), Slider: Log(100, 1e5), Unit: "samples", Group: OnCard,
		Label: "Memory", Help: "What was seen more than this many samples ago has all but stopped counting. A short memory follows a changing target, and a long one averages out more noise.",
	}
}

// Fade is what is left of a sample's weight once so many more have come, under
// a memory: about a fiftieth when they are as many as the memory, and all of it
// if that is 0. It gives the same bits natively and in a browser.
func Fade(memory, samples int) float64 {
	if memory == 0 {
		return 1
	}
	left, step := 1.0, float64(memory)/float64(memory+4)
	for ; samples > 0; samples >>= 1 {
		if samples&1 == 1 {
			left *= step
		}
		step *= step
	}
	return left
}
