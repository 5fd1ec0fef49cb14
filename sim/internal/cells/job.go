package cells

import (
	"math"
	"runtime"
)

// Pace is told of the work that a computation does, in about the time of a multiplication and an
// addition each. It may pause the computation before it returns.
type Pace func(work int)

// Job spreads a computation over many samples, so that no one reply waits for all of it. The
// result must not depend on when it is worked out, and is then the same at any pace: a copy of a
// learner just starts its job anew.
//
// The computation has a goroutine, which runs only while the caller waits for it. iter.Pull would
// do the same, but fails fatally if it is resumed on another locked thread.
type Job[Result any] struct {
	compute func(Pace) Result
	// allow passes the work that may be done next, and report tells what was.
	allow  chan int
	report chan progress[Result]
	last   progress[Result]
	// Work is the work that has been done so far.
	Work int
}

type progress[Result any] struct {
	work   int
	done   bool
	result Result
}

// NewJob makes a job, and does none of it. Compute must not refer to what holds the job, or
// neither is ever freed.
func NewJob[Result any](compute func(Pace) Result) *Job[Result] {
	return &Job[Result]{compute: compute}
}

// Advance does about so much work, and reports whether the job is done.
func (j *Job[Result]) Advance(work int) bool {
	if j.allow == nil {
		j.allow, j.report = make(chan int), make(chan progress[Result])
		go run(j.compute, j.allow, j.report)
		runtime.AddCleanup(j, stop, j.allow)
	}
	if !j.last.done {
		j.allow <- work
		j.last = <-j.report
		j.Work += j.last.work
	}
	return j.last.done
}

// Finish does any work that is left, and gives the result.
func (j *Job[Result]) Finish() Result {
	j.Advance(math.MaxInt)
	return j.last.result
}

func stop(allow chan int) { close(allow) }

func run[Result any](compute func(Pace) Result, allow <-chan int, report chan<- progress[Result]) {
	allowed, spent, wanted := <-allow, 0, true
	result := compute(func(work int) {
		if spent += work; spent < allowed {
			return
		}
		report <- progress[Result]{work: spent}
		spent = 0
		if allowed, wanted = <-allow; !wanted {
			runtime.Goexit()
		}
	})
	report <- progress[Result]{spent, true, result}
}

// Instalment is the work for each sample that finishes a job within so many samples, even if it is
// half as large again as the last one.
func Instalment(last, samples int) int { return max(20_000, 3*last/(2*max(1, samples))) }
