package opt

import (
	"fmt"
	"slices"
	"strings"
)

// A pass works either on one function, and reports whether it changed it, or on the module.
type pass struct {
	name       string
	onFunction func(*body) bool
	onModule   func(*optimizer) error

	consultsCallees bool // it runs only in a bottom-up round
	shrinks         bool // it leaves many IDs unused
}

// A passID is an index into passes.
type passID uint8

const (
	passSROA passID = iota
	passSimplify
	passCFG
	passDeadCode
	passThread
	passSink
	passJoinComparisons
	passForwardLoads
	passJoinLoads
	passForwardCopies
	passDeadStores
	passMergeStores
	passTailRecursion
	passRotate
	passHoist
	passHoistEarly
	passCounters
	passUnswitch
	passLoopIdioms
	passUnroll
	passPackLanes
	passVectorize
	passUnrollPartly
	passPeel
	passStringLengths
	passReduceStrength
	passInline
	passInfer
	passLibrary
	passDeadGlobals
	passGlobals
	passMatchCalls
	passConstantArgs
	passSpecialize
	passPromoteArgs
	passNoAliasArgs
	passDeadArgs
	passSwitchTables
	passChecksumTables
	passInlineOnce
	passDropInlineOnly
	numPasses
)

// passes is filled by init, since some passes run others.
var passes [numPasses]pass

func init() {
	passes = [numPasses]pass{
		passSROA:            {name: "sroa", onFunction: replaceScalars, shrinks: true},
		passSimplify:        {name: "simplify", onFunction: simplify},
		passCFG:             {name: "cfg", onFunction: cleanCFG},
		passDeadCode:        {name: "dead-code", onFunction: removeDeadCode},
		passThread:          {name: "thread", onFunction: threadJumps},
		passSink:            {name: "sink", onFunction: sinkCommonCode},
		passJoinComparisons: {name: "join-comparisons", onFunction: joinComparisons},
		passForwardLoads:    {name: "forward-loads", onFunction: forwardLoads},
		passJoinLoads:       {name: "join-loads", onFunction: joinLoads},
		passForwardCopies:   {name: "forward-copies", onFunction: forwardCopies},
		passDeadStores:      {name: "dead-stores", onFunction: removeDeadStores},
		passMergeStores:     {name: "merge-stores", onFunction: mergeStores},
		passTailRecursion:   {name: "tail-recursion", onFunction: eliminateTailRecursion},
		passRotate:          {name: "rotate", onFunction: rotateLoops},
		passHoist:           {name: "hoist", onFunction: hoistInvariants},
		passHoistEarly:      {name: "hoist-early", onFunction: hoistEarly},
		passCounters:        {name: "counters", onFunction: settleCounters},
		passUnswitch:        {name: "unswitch", onFunction: unswitchLoops},
		passLoopIdioms:      {name: "loop-idioms", onFunction: replaceLoopIdioms},
		passUnroll:          {name: "unroll", onFunction: unrollLoops},
		passPackLanes:       {name: "pack-lanes", onFunction: packLanes},
		passVectorize:       {name: "vectorize", onFunction: vectorizeLoops},
		passPeel:            {name: "peel", onFunction: peelLoops},
		passStringLengths:   {name: "string-lengths", onModule: findStringLengths},
		passUnrollPartly:    {name: "unroll-partly", onFunction: unrollPartly},
		passReduceStrength:  {name: "reduce-strength", onFunction: reduceStrength},
		passInline:          {name: "inline", onFunction: inlineSmall, consultsCallees: true},
		passInfer:           {name: "infer", onFunction: inferAttributes, consultsCallees: true},
		passLibrary:         {name: "library", onModule: annotateLibrary},
		passDeadGlobals:     {name: "dead-globals", onModule: removeDeadGlobals},
		passGlobals:         {name: "globals", onModule: optimizeGlobals},
		passMatchCalls:      {name: "match-calls", onModule: matchCalls},
		passConstantArgs:    {name: "constant-args", onModule: propagateConstants},
		passSpecialize:      {name: "specialize", onModule: specializeCallbacks},
		passPromoteArgs:     {name: "promote-args", onModule: promoteArguments},
		passNoAliasArgs:     {name: "noalias-args", onModule: inferNoAliasArguments},
		passDeadArgs:        {name: "dead-args", onModule: removeDeadArguments},
		passSwitchTables:    {name: "switch-tables", onModule: makeSwitchTables},
		passChecksumTables:  {name: "checksum-tables", onModule: tabulateChecksums},
		passInlineOnce:      {name: "inline-once", onModule: inlineOnce},
		passDropInlineOnly:  {name: "drop-inline-only", onModule: dropInlineOnlyBodies},
	}
}

// PassNames lists the passes.
func PassNames() []string {
	names := make([]string, len(passes))
	for i, p := range passes {
		names[i] = p.name
	}
	return names
}

// CheckPass returns an error that lists the passes unless one has the given name.
func CheckPass(name string) error {
	_, err := passNamed(name)
	return err
}

func passNamed(name string) (passID, error) {
	names := PassNames()
	if i := slices.Index(names, name); i >= 0 {
		return passID(i), nil
	}
	return 0, fmt.Errorf("there is no pass %q; the passes are %s", name, strings.Join(names, ", "))
}
