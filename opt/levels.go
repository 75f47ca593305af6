package opt

import "slices"

// A round is a series of module passes, or of function passes that run on one
// function after another. A function pass is skipped where nothing has changed
// since it last ran, so repeating one costs little.
type round struct {
	passes   []passID
	bottomUp bool // callees first
	late     bool // from here on, nothing is kept for the sake of later inlining
}

// opening is how every level but O0 starts.
var opening = []round{
	{passes: []passID{passDeadGlobals, passLibrary}},
	{passes: []passID{passSROA, passSimplify, passCFG}},
	{passes: []passID{passDeadGlobals, passMatchCalls, passGlobals}},
}

var quick = []round{
	{bottomUp: true, late: true, passes: []passID{
		passInline, passSROA, passSimplify, passCFG,
		passForwardLoads, passSimplify, passDeadCode, passInfer,
	}},
}

var full = []round{
	{bottomUp: true, passes: []passID{
		passInline, passSROA, passSimplify, passCFG,
		passThread, passForwardCopies, passForwardLoads, passDeadStores, passSROA, passSimplify, passCFG,
		passTailRecursion, passHoistEarly, passDeadCode, passInfer,
	}},
	{passes: []passID{
		passSpecialize, passDeadGlobals, passMatchCalls, passInlineOnce,
		passConstantArgs, passPromoteArgs, passDeadArgs, passNoAliasArgs, passGlobals,
	}},
	{bottomUp: true, passes: []passID{
		passSROA, passCFG,
		passInline, passSROA, passSimplify, passCFG,
		passThread, passForwardCopies, passForwardLoads, passDeadStores,
		passRotate, passSROA, passSimplify, passCFG,
		passUnroll, passSROA, passSimplify, passCFG,
		passUnroll, passHoist, passCounters, passUnswitch, passSimplify, passCFG,
		passJoinLoads, passPeel, passJoinComparisons, passDeadCode, passSink, passInfer,
	}},
	{passes: []passID{
		passDropInlineOnly, passDeadGlobals, passInlineOnce, passConstantArgs, passDeadArgs,
		passSwitchTables, passChecksumTables, passStringLengths,
	}},
	{late: true, passes: []passID{
		passSimplify, passThread, passForwardCopies, passForwardLoads, passDeadStores, passSROA, passSimplify, passCFG,
		passDeadCode, passHoist, passCounters, passLoopIdioms, passVectorize, passPackLanes,
		passJoinLoads, passUnrollPartly, passReduceStrength,
		passForwardLoads, passJoinLoads, passMergeStores, passSimplify, passCFG, passDeadCode,
	}},
}

var closing = []round{{passes: []passID{passDropInlineOnly, passDeadGlobals}}}

// levels has the rounds of each level. Os differs from O2 only in the passes' thresholds.
var levels = [...][]round{
	O0: nil,
	O1: slices.Concat(opening, quick, closing),
	O2: slices.Concat(opening, full, closing),
	Os: slices.Concat(opening, full, closing),
}

// afterLowering tidies what ABI lowering and legalization leave.
var afterLowering = []passID{passSROA, passSimplify, passForwardLoads, passSimplify, passCFG, passDeadCode}
