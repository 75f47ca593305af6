package rewrite

// Rewriting bodies in waves. A function comes a wave after the callees that it may inline,
// so those of one wave are independent, and the result is the same for any number of workers.

import "slices"

const (
	// maxAwaitedSize is the bytes beyond which a callee is too long to be inlined, and so to wait for.
	maxAwaitedSize = 2000
	// maxPolishedForSpeed is the bytes beyond which, when the goal is speed, a body is left
	// alone unless it calls something tiny, since the peepholes gain only size.
	maxPolishedForSpeed = 128
	// minSharedWave is the bytes of code that pay for waking another worker.
	minSharedWave = 4000
)

// A job is a body to rewrite.
type job struct {
	fn                   *Func
	inlines, needsGuards bool
	template             *template // the result, if it is to be inlined
}

// A rewriter is one worker's buffers.
type rewriter struct {
	*optimizer
	code    code
	spare   []instr // what the next pass over code writes to
	open    []openBlock
	blocks  blockPass
	numbers []uint32
	depths  []uint32
}

// waves divides functions that are in postorder.
func (o *optimizer) waves(order []*Func) (waves [][]*Func) {
	readyAt := make([]int, len(o.Funcs))
	for _, f := range order {
		wave := 0
		for _, r := range f.Def.Relocs {
			if callee := o.calleeAt(f, r); callee != nil {
				wave = max(wave, readyAt[callee.index])
			}
		}
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], f)
		if f.Source != Generated && len(f.Def.Body) <= maxAwaitedSize && o.isPolished(f) {
			readyAt[f.index] = wave + 1
		}
	}
	return waves
}

func (o *optimizer) isPolished(f *Func) bool {
	return o.config.Size || len(f.Def.Body) <= maxPolishedForSpeed
}

func (o *optimizer) rewriteAll(order []*Func) error {
	workers := make([]*rewriter, o.config.Pool.Size())
	var jobs []job
	for _, wave := range o.waves(order) {
		pool, size := o.config.Pool, 0
		jobs = jobs[:0]
		for _, f := range wave {
			if j, wanted := o.prepare(f); wanted {
				jobs, size = append(jobs, j), size+len(f.Def.Body)
			}
		}
		if pool.Finished = nil; size < minSharedWave {
			pool.Workers = 1
		}
		err := pool.Each(len(jobs), func(worker, i int) error {
			if workers[worker] == nil {
				workers[worker] = &rewriter{optimizer: o}
			}
			workers[worker].rewrite(&jobs[i])
			return nil
		})
		if err != nil {
			return err
		}
		for _, j := range jobs {
			o.templates[j.fn.index] = j.template
		}
	}
	return nil
}

// prepare decides whether to rewrite f.
func (o *optimizer) prepare(f *Func) (j job, wanted bool) {
	j.fn, wanted = f, o.isPolished(f) && f.Source != Generated
	for _, r := range f.Def.Relocs {
		if callee := o.calleeAt(f, r); callee != nil && !f.whole && o.templates[callee.index] != nil {
			t := o.templates[callee.index]
			j.inlines, j.needsGuards = true, j.needsGuards || t.needsGuards
			wanted = wanted || t.everywhere || o.isPolished(f)
		}
	}
	return j, wanted
}

func (w *rewriter) rewrite(j *job) {
	if !w.decode(j.fn) {
		return
	}
	if j.inlines {
		w.pass(w.inlineCalls)
	}
	w.pass(w.code.simplifyValues)
	if j.fn.Source != Generated {
		w.pass(w.simplifyBlocks)
		j.template = w.newTemplate()
	}
	// In an object, any call, block or eqz that has gone may have kept a comparison from its operands or its branch.
	if j.needsGuards || j.fn.Source != Generated {
		w.pass(w.code.guardComparisons)
	}
	w.encode()
}

// pass replaces the instructions of the body with what run appends to an empty list.
func (w *rewriter) pass(run func(out []instr) []instr) {
	w.code.instrs, w.spare = run(slices.Grow(w.spare[:0], len(w.code.instrs))), w.code.instrs
}
