package pipeline

import "fmt"

// A Job is what a compilation is to make.
type Job uint8

// The jobs.
const (
	Module   Job = 1 << iota // a linked module
	Object                   // a relocatable object
	Text                     // optimized IR
	ABITable                 // how each function is passed
	Merged                   // the merged IR itself, in Output.IR

	code  = Module | Object | ABITable
	every = code | Text | Merged
)

// A fact is something that a stage has made true of a compilation.
type fact uint16

const (
	inputsRead fact = 1 << iota
	resolved
	merged
	internalized
	callsAdapted
	edgesExplicit // each way that an exception or a longjmp can take is an edge
	optimized
	copiesElided
	abiLowered
	padsLowered
	generated // the IR's bodies are gone
	linked
)

// A stage is one step of a compilation. Those that work on functions do so in parallel.
type stage struct {
	name  string
	phase string // a word for people, which several stages may share
	jobs  Job
	run   func(*compilation) error

	// The rules of order, which hold in each job that has the stages concerned.
	after, before, gives fact
}

// stages is the pipeline. The optimizer's passes have a table of their own, in opt/levels.go.
var stages = [...]stage{
	{"read", "read", every, (*compilation).read, 0, 0, inputsRead},
	{"resolve", "resolve", every, (*compilation).resolve, inputsRead, 0, resolved},
	{"merge", "resolve", every, (*compilation).merge, resolved, 0, merged},
	{"check-widths", "resolve", every, (*compilation).checkWidths, merged, optimized, 0},
	// Whether there are tail calls depends on all the inputs.
	{"coroutines", "resolve", every, (*compilation).splitCoroutines, merged, internalized | optimized, 0},
	{"coverage-maps", "resolve", code, (*compilation).moveCoverageMaps, merged, internalized | optimized, 0},

	// These three tell of signatures and calls as the inputs have them.
	{"survey", "resolve", code | Text, (*compilation).surveyCopies, merged, callsAdapted | optimized, 0},
	{"tabulate", "resolve", ABITable, (*compilation).tabulate, merged, callsAdapted | optimized | abiLowered, 0},
	{"describe", "resolve", Module, (*compilation).describe, merged, internalized | callsAdapted, 0},
	{"internalize", "resolve", Module, (*compilation).internalize, merged, optimized, internalized},
	// The optimizer would take a call of the wrong type for one that cannot be inlined.
	{"adapt-calls", "resolve", Module | Object, (*compilation).adaptCalls, merged, optimized, callsAdapted},

	{"variables", "resolve", Module | Object, (*compilation).surveyVariables, merged | callsAdapted, edgesExplicit, 0},

	// A hook may leave by longjmp, like any other call.
	{"hooks", "optimize", code | Text, (*compilation).addHooks, merged, edgesExplicit | optimized, 0},
	// Which landing pads are needed depends on who can call what.
	{"unwind", "optimize", code, (*compilation).prepareUnwinding, internalized, optimized, edgesExplicit},
	// A volatile variable keeps its value across a longjmp.
	{"references", "optimize", code | Text, (*compilation).promoteReferences, edgesExplicit, optimized, 0},
	{"optimize", "optimize", code | Text, (*compilation).optimize, edgesExplicit, abiLowered, optimized},
	{"print", "write", Text, (*compilation).print, optimized, copiesElided, 0},

	// What has been inlined has no frame to protect, and no entry. A hook takes its function's address.
	{"instrument", "lower", code, (*compilation).instrument, optimized, copiesElided | abiLowered, 0},
	// Any pass that moves code could make a copy that was elided necessary again.
	{"elide-copies", "lower", code, (*compilation).elideCopies, optimized, abiLowered, copiesElided},
	{"atomics", "lower", code, (*compilation).expandAtomics, optimized, abiLowered, 0},
	{"lower-abi", "lower", code, (*compilation).lowerABI, copiesElided, 0, abiLowered},
	// Only now is it known which pads are left, and all constructors exist.
	{"lower-pads", "lower", code, (*compilation).finishUnwinding, edgesExplicit | abiLowered, 0, padsLowered},
	{"remarks", "lower", code, (*compilation).explainCopies, abiLowered, generated, 0},
	// Any pass could bring back a value that has no slot.
	{"spill", "lower", code, (*compilation).spillPointers, abiLowered | padsLowered, generated, 0},

	{"generate", "generate", code, (*compilation).generate, abiLowered | padsLowered, 0, generated},
	{"link", "link", Module, (*compilation).link, generated, 0, linked},
	{"attach", "link", Module, (*compilation).attach, linked, 0, 0},
	{"lines", "link", Module, (*compilation).addLines, linked, 0, 0},
	{"bind", "link", Module, (*compilation).completeLibrary, linked, 0, 0},

	{"encode", "write", Object, (*compilation).encode, generated, 0, 0},
	{"write-table", "write", ABITable, (*compilation).writeTable, generated, 0, 0},
}

func init() {
	if err := checkOrder(stages[:]); err != nil {
		panic(err)
	}
}

// checkOrder reports a stage that stands where its rules forbid.
func checkOrder(table []stage) error {
	for i, s := range table {
		for k, other := range table {
			switch {
			case s.jobs&other.jobs == 0:
			case s.after&other.gives != 0 && k >= i:
				return fmt.Errorf("the stage %s must come after %s", s.name, other.name)
			case s.before&other.gives != 0 && k <= i:
				return fmt.Errorf("the stage %s must come before %s", s.name, other.name)
			}
		}
	}
	return nil
}
