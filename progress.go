package irwasm

import "sync"

// Progress says how far a compilation has come.
type Progress struct {
	// Stage is a word for people, such as "read", "optimize" or "link".
	Stage string
	// Done and Total count the functions of the stage's current round, of which
	// there may be several. Both are 0 when a stage begins.
	Done, Total int
}

// A progressReporter passes on the reports of all workers, one at a time.
type progressReporter struct {
	mu     sync.Mutex
	report func(Progress)
	now    Progress
}

func (p *progressReporter) begin(stage string) {
	if p.report != nil {
		p.now = Progress{Stage: stage}
		p.report(p.now)
	}
}

// finishOne counts a piece of a round of total.
func (p *progressReporter) finishOne(total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.now.Done == p.now.Total || p.now.Total != total {
		p.now.Done, p.now.Total = 0, total
	}
	p.now.Done++
	p.report(p.now)
}
