package opt

import "strings"

// A pass works either on one function, and reports whether it changed it, or on the module.
type pass struct {
	name       string
	onFunction func(*body) bool
	onModule   func(*optimizer) error

	consultsCallees bool // it runs only in a bottom-up stage
	shrinks         bool // it leaves many IDs unused
	index           int
}

const mostPasses = 40

var (
	passes     []*pass
	passByName = map[string]*pass{}
)

func init() {
	passes = []*pass{
		{name: "sroa", onFunction: replaceScalars, shrinks: true},
		{name: "simplify", onFunction: simplify},
		{name: "cfg", onFunction: cleanCFG},
		{name: "dead-code", onFunction: removeDeadCode},
		{name: "thread", onFunction: threadJumps},
		{name: "forward-loads", onFunction: forwardLoads},
		{name: "join-loads", onFunction: joinLoads},
		{name: "forward-copies", onFunction: forwardCopies},
		{name: "dead-stores", onFunction: removeDeadStores},
		{name: "merge-stores", onFunction: mergeStores},
		{name: "tail-recursion", onFunction: eliminateTailRecursion},
		{name: "rotate", onFunction: rotateLoops},
		{name: "hoist", onFunction: hoistInvariants},
		{name: "hoist-early", onFunction: hoistEarly},
		{name: "loop-idioms", onFunction: replaceLoopIdioms},
		{name: "unroll", onFunction: unrollLoops},
		{name: "unroll-partly", onFunction: unrollPartly},
		{name: "reduce-strength", onFunction: reduceStrength},
		{name: "inline", onFunction: inlineSmall, consultsCallees: true},
		{name: "infer", onFunction: inferAttributes, consultsCallees: true},
		{name: "library", onModule: annotateLibrary},
		{name: "dead-globals", onModule: removeDeadGlobals},
		{name: "globals", onModule: optimizeGlobals},
		{name: "match-calls", onModule: matchCalls},
		{name: "constant-args", onModule: propagateConstants},
		{name: "promote-args", onModule: promoteArguments},
		{name: "noalias-args", onModule: inferNoAliasArguments},
		{name: "dead-args", onModule: removeDeadArguments},
		{name: "switch-tables", onModule: makeSwitchTables},
		{name: "inline-once", onModule: inlineOnce},
		{name: "drop-inline-only", onModule: dropInlineOnlyBodies},
	}
	for i, p := range passes {
		p.index, passByName[p.name] = i, p
	}
}

// A stage is a series of module passes, or of function passes that run on one
// function after another. A function pass is skipped where nothing has changed
// since it last ran, so repeating one costs little.
type stage struct {
	passes   string
	bottomUp bool // callees first
	late     bool // from here on, nothing is kept for the sake of later inlining
}

func (s stage) resolve() (steps []*pass) {
	for name := range strings.FieldsSeq(s.passes) {
		steps = append(steps, passByName[name])
	}
	return steps
}

const (
	tidy   = " sroa simplify cfg "
	memory = " forward-copies forward-loads dead-stores "
)

var (
	start   = stage{passes: "dead-globals library"}
	early   = stage{passes: tidy}
	globals = stage{passes: "dead-globals match-calls globals"}
	end     = stage{passes: "drop-inline-only dead-globals"}

	full = []stage{
		start, early, globals,
		{bottomUp: true, passes: "inline" + tidy + "thread" + memory + tidy + "tail-recursion hoist-early dead-code infer"},
		{passes: "drop-inline-only dead-globals match-calls inline-once constant-args promote-args dead-args noalias-args globals"},
		{bottomUp: true, passes: tidy + "inline" + tidy + "thread" + memory + "rotate" + tidy + "unroll" + tidy + "unroll hoist join-loads dead-code infer"},
		{passes: "dead-globals constant-args dead-args switch-tables"},
		{late: true, passes: "simplify thread" + memory + tidy + "hoist join-loads loop-idioms unroll-partly reduce-strength join-loads merge-stores simplify cfg dead-code"},
		end,
	}

	pipelines = [...][]stage{
		O0: nil,
		O1: {
			start, early, globals,
			{bottomUp: true, late: true, passes: "inline" + tidy + "forward-loads simplify dead-code infer"},
			end,
		},
		O2: full,
		Os: full,
	}

	afterLowering = stage{passes: "sroa simplify forward-loads simplify cfg dead-code"}
)
