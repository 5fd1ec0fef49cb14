package cells

import "runtime"

// Pace is told of the work that a computation does, in about the time of a multiplication and an
// addition each. It may pause the computation before it returns.
type Pace func(work int)

// Job spreads a computation over many samples, so that no one reply waits for all of it. The
// result must not depend on when it is worked out, and is then the same at any pace: a copy of a
// learner just starts its job anew.
//
// The computation has a goroutine, which runs only while the caller waits for it. iter.Pull would
// do the same, but fails fatally if it is resumed on another locked thread.
type Job struct {
	compute func(Pace)
	// allow passes the work that may be done next, and report gives back the work that was.
	allow, report chan int
	done          *bool
	// Work is the work that has been done so far.
	Work int
}

// NewJob makes a job, and does none of it. Compute must not refer to what holds the job, or
// neither is ever freed.
func NewJob(compute func(Pace)) *Job { return &Job{compute: compute, done: new(bool)} }

// Advance does about so much work, and reports whether the job is done.
func (j *Job) Advance(work int) bool {
	if *j.done {
		return true
	}
	if j.allow == nil {
		j.allow, j.report = make(chan int), make(chan int)
		go run(j.compute, j.allow, j.report, j.done)
		runtime.AddCleanup(j, func(allow chan int) { close(allow) }, j.allow)
	}
	j.allow <- work
	j.Work += <-j.report
	return *j.done
}

// Finish does all the work that is left.
func (j *Job) Finish() {
	for !j.Advance(1 << 30) {
	}
}

func run(compute func(Pace), allow <-chan int, report chan<- int, done *bool) {
	allowed, spent, wanted := <-allow, 0, true
	compute(func(work int) {
		if spent += work; spent < allowed {
			return
		}
		report <- spent
		spent = 0
		if allowed, wanted = <-allow; !wanted {
			runtime.Goexit()
		}
	})
	*done = true
	report <- spent
}

// Instalment is the work for each sample that finishes a job well within so many samples, if it
// is up to twice as large as the last one.
func Instalment(last, samples int) int { return max(50_000, 5*last/(2*max(1, samples))) }
