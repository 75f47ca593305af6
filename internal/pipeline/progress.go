package pipeline

import "sync"

// A progressReporter passes on the reports of all workers, one at a time.
type progressReporter struct {
	mu          sync.Mutex
	report      func(phase string, done, total int)
	phase       string
	done, total int
}

func (p *progressReporter) begin(phase string) {
	if p.report != nil {
		p.phase, p.done, p.total = phase, 0, 0
		p.report(phase, 0, 0)
	}
}

// finishOne counts a piece of a round of total.
func (p *progressReporter) finishOne(total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done == p.total || p.total != total {
		p.done, p.total = 0, total
	}
	p.done++
	p.report(p.phase, p.done, p.total)
}
