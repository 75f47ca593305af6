package pipeline

import (
	"cmp"
	"slices"
	"sync"

	"github.com/irwasm/irwasm/internal/remarks"
	"github.com/irwasm/irwasm/ir"
)

func (c *compilation) warn(pos ir.Pos, text string) { c.warnings.add(pos, text) }

func (c *compilation) surveyCopies() error {
	if c.Remarks {
		c.log = remarks.New(c.remarks.add)
		c.log.Survey(c.module)
	}
	return nil
}

func (c *compilation) explainCopies() error {
	if c.Remarks {
		if c.log.Finish(c.module); c.abi != nil {
			c.abi.Settle(c.module, c.log)
		}
	}
	return nil
}

// notes collects messages from any worker.
type notes struct {
	mu  sync.Mutex
	all []note
}

type note struct {
	pos  ir.Pos
	text string
}

func (n *notes) add(pos ir.Pos, text string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.all = append(n.all, note{pos, text})
}

// diagnostics returns the messages in the order of the input, each once.
func (n *notes) diagnostics(sources *ir.Sources) (list []*ir.Error) {
	for i := range n.all {
		n.all[i].pos = sources.Original(n.all[i].pos)
	}
	slices.SortFunc(n.all, func(a, b note) int {
		return cmp.Or(cmp.Compare(a.pos, b.pos), cmp.Compare(a.text, b.text))
	})
	for _, note := range slices.Compact(n.all) {
		list = append(list, sources.Errorf(note.pos, "%s", note.text))
	}
	return list
}
