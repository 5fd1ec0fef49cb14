package task

import (
	"context"
	"sync"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/study"
)

// Watcher is told what share of a round of runs has been made, one call at a time.
type Watcher func(stage string, share float64)

// meter counts the samples of a round for a Watcher.
type meter struct {
	watch Watcher

	lock           sync.Mutex
	stage          string
	learned, total int
}

func (m *meter) begin(stage string, total int) { m.stage, m.learned, m.total = stage, 0, total }

func (m *meter) add(samples int) {
	if m.watch == nil {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	m.learned += samples
	m.watch(m.stage, float64(m.learned)/float64(max(m.total, 1)))
}

func (m *meter) study(ctx context.Context, s study.Study) error {
	return study.Do(ctx, metered{s, m}, batch.Batch{Progress: m.add, Brief: true})
}

// metered is a study that starts a meter afresh with each round.
type metered struct {
	study.Study
	meter *meter
}

func (s metered) Next(outcomes []run.Outcome) ([]batch.Job, error) {
	jobs, err := s.Study.Next(outcomes)
	s.meter.begin(s.Stage(), samplesOf(jobs))
	return jobs, err
}

func samplesOf(jobs []batch.Job) (total int) {
	for _, job := range jobs {
		total += job.Experiment.Stop()
	}
	return total
}
