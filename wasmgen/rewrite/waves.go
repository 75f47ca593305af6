package rewrite

// Rewriting bodies in waves. A function comes a wave after the callees that it may inline,
// so those of one wave are independent, and the result is the same for any number of workers.

const (
	// maxAwaitedSize is the bytes beyond which a callee is too long to be inlined, and so to wait for.
	maxAwaitedSize = 2000
	// maxPolishedForSpeed is the bytes beyond which, when the goal is speed, a generated body is not
	// decoded again unless it calls something tiny.
	maxPolishedForSpeed = 128
	// maxPolishedSize, in bytes, keeps a body that inlines far from the 7 MB that engines accept.
	maxPolishedSize = 1 << 20
)

// A job is what to do to a body.
type job struct {
	polishes, inlines, guards bool
	template                  *template // the result, if it is to be inlined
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
	return o.config.Optimize && (o.config.Size || f.Source != Generated || len(f.Def.Body) <= maxPolishedForSpeed)
}

func (o *optimizer) rewriteAll(order []*Func) error {
	var funcs []*Func
	var jobs []job
	for _, wave := range o.waves(order) {
		funcs, jobs = funcs[:0], jobs[:0]
		for _, f := range wave {
			if j := o.jobFor(f); j.polishes || j.guards {
				funcs, jobs = append(funcs, f), append(jobs, j)
			}
		}
		if err := o.each(funcs, func(w *rewriter, i int) { w.rewrite(funcs[i], &jobs[i]) }); err != nil {
			return err
		}
		for i, f := range funcs {
			o.templates[f.index] = jobs[i].template
		}
	}
	return nil
}

// jobFor leaves generated code alone unless it calls something to inline.
func (o *optimizer) jobFor(f *Func) job {
	j := job{polishes: o.isPolished(f) && f.Source != Generated, guards: f.Source != Generated}
	if f.whole || !o.config.Optimize {
		return j
	}
	needsGuards := false
	for _, r := range f.Def.Relocs {
		if callee := o.calleeAt(f, r); callee != nil && o.templates[callee.index] != nil {
			t := o.templates[callee.index]
			j.inlines, needsGuards = true, needsGuards || t.needsGuards
			j.polishes = j.polishes || t.everywhere || o.isPolished(f)
		}
	}
	j.guards = j.guards || j.polishes && needsGuards
	return j
}

func (w *rewriter) rewrite(f *Func, j *job) {
	if !w.decode(f) {
		return
	}
	changed := j.polishes && w.code.plain && len(f.Def.Body) <= maxPolishedSize
	if changed {
		if j.inlines {
			w.pass(w.inlineCalls)
		}
		w.pass(w.code.simplifyValues)
		if f.Source != Generated {
			w.pass(w.simplifyBlocks)
			j.template = w.newTemplate()
		}
	}
	// This comes last: any call, block or eqz that has gone may have kept a comparison from its operands.
	if j.guards && (changed || f.Source != Generated) {
		changed = w.guard() || changed
	}
	if changed {
		w.encode(f)
	}
}
