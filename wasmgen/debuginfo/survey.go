// Package debuginfo describes generated code in terms of its source.
//
// The IR has no debug instructions, so that asking for debug information cannot change the code. Instead a [Survey]
// notes, before any pass runs, what each variable holds at each instruction of the input (survey.go, reach.go).
// Passes keep positions and leave an [ir.Trail]. Once a function is encoded, a [Worker] puts its code into scopes
// (scopes.go), looks for values that provably equal those of the survey (match.go), and asks the back end where
// they are kept (locations.go). [Survey.Info] joins the functions, with their types (entries.go, types.go).
package debuginfo

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// A Survey is what the source says of a module.
type Survey struct {
	sources   *ir.Sources
	trail     *ir.Trail
	optimized bool
	functions []*original // by their first instruction
	byPos     map[ir.Pos]*original
	globals   map[*ir.Variable]bool // the definitions
}

// An original is a function as its input has it.
type original struct {
	name       string
	pos        ir.Pos
	subprogram ref
	places     []place // sorted by position
	variables  []variable
	calls      map[ir.Pos]call
	result     *value // nil unless there is just one return
}

// A place gives an instruction its number in the order of the blocks.
type place struct {
	pos    ir.Pos
	number int32
}

type call struct {
	callee ir.Pos
	args   []*value
}

// A ref names a node of some input's metadata.
type ref struct {
	reader ir.DebugReader
	id     ir.DebugRef
}

func (r ref) to(id ir.DebugRef) ref { return ref{r.reader, id} }

func (r ref) node() ir.DebugNode {
	if r.id == 0 {
		return ir.DebugNode{}
	}
	return r.reader.Node(r.id)
}

type variable struct {
	node, inlinedAt ir.DebugRef
	address         *value     // nil unless it is declared to be in memory
	path            dwarf.Expr // from that address to the variable
	values          []holding
}

// A holding is the value of a variable before the instructions with some numbers.
type holding struct {
	from, to int32
	value    *value
}

// A value is an instruction, parameter or constant of the input. One without operands goes by its position.
type value struct {
	op   ir.Op
	pos  ir.Pos
	typ  *ir.Type
	imm  uint64
	args [2]*value
}

// NewSurvey starts the trail of m, and gives each parameter a position of its own.
// Optimized says whether passes will change m.
func NewSurvey(m *ir.Module, pool parallel.Pool, optimized bool) (*Survey, error) {
	s := &Survey{
		sources: m.Sources, trail: m.StartTrail(), optimized: optimized,
		byPos: map[ir.Pos]*original{}, globals: map[*ir.Variable]bool{},
	}
	for _, g := range m.Globals {
		if g.Var != nil && !g.IsDeclaration() && (!g.Var.ThreadLocal || !m.SharedMemory) {
			s.globals[g.Var] = true
		}
	}
	definitions := m.Definitions()
	s.functions = make([]*original, len(definitions))
	err := pool.Each(len(definitions), func(_, i int) error {
		s.functions[i] = s.survey(definitions[i])
		return nil
	})
	s.functions = slices.DeleteFunc(s.functions, func(f *original) bool { return f == nil })
	slices.SortStableFunc(s.functions, func(a, b *original) int {
		return cmp.Compare(a.places[0].pos, b.places[0].pos)
	})
	for _, f := range s.functions {
		s.byPos[f.pos] = f
	}
	return s, err
}

// originalAt returns the function that is at pos or has an instruction there, or nil.
func (s *Survey) originalAt(pos ir.Pos) *original {
	if f := s.byPos[pos]; f != nil {
		return f
	}
	if i := sort.Search(len(s.functions), func(i int) bool { return s.functions[i].places[0].pos > pos }); i > 0 {
		if f := s.functions[i-1]; pos <= f.places[len(f.places)-1].pos {
			return f
		}
	}
	return nil
}

// firstFrom returns the index of the first place that is not before pos.
func (f *original) firstFrom(pos ir.Pos) int {
	return sort.Search(len(f.places), func(i int) bool { return f.places[i].pos >= pos })
}

// numberAt returns -1 if no instruction is at pos.
func (f *original) numberAt(pos ir.Pos) int32 {
	if i := f.firstFrom(pos); i < len(f.places) && f.places[i].pos == pos {
		return f.places[i].number
	}
	return -1
}

// A surveyor looks at one function.
type surveyor struct {
	*Survey
	*original
	f            *ir.Function
	base         ir.Pos      // of its input
	instructions []*ir.Value // by number
	numbers      []int32     // by value ID
	values       []*value    // by value ID
	slots        map[*ir.Value][]reach
	flow
}

// survey returns nil for a function that no input has.
func (s *Survey) survey(f *ir.Function) *original {
	y := &surveyor{Survey: s, original: &original{name: f.Name, pos: f.Pos}, f: f}
	y.numbers = make([]int32, f.NumValues())
	for _, b := range f.Blocks {
		for v := range b.Values() {
			y.numbers[v.ID] = int32(len(y.instructions))
			if y.instructions = append(y.instructions, v); v.Pos != 0 && v.Pos != f.Pos {
				y.places = append(y.places, place{v.Pos, y.numbers[v.ID]})
			}
		}
	}
	if len(y.places) == 0 {
		return nil
	}
	slices.SortStableFunc(y.places, func(a, b place) int { return cmp.Compare(a.pos, b.pos) })
	reader, offset := s.sources.DebugAt(f.Pos)
	if reader == nil || small.Build {
		return y.original
	}
	y.subprogram, y.base = ref{reader, reader.Subprogram(offset)}, f.Pos-ir.Pos(offset)
	if y.subprogram.id != 0 {
		for _, p := range f.Params {
			p.Pos = s.trail.Twin(f.Pos)
		}
		y.values, y.slots = make([]*value, f.NumValues()), map[*ir.Value][]reach{}
		y.budget = stepsPerInstruction * len(y.instructions)
		y.surveyVariables(reader.Records(offset))
		y.surveyCalls()
	}
	return y.original
}

func (y *surveyor) surveyVariables(records []ir.DebugRecord) {
	indexes, groups := map[[2]ir.DebugRef]int{}, [][]ir.DebugRecord(nil)
	for _, r := range records {
		key := [2]ir.DebugRef{r.Variable, y.subprogram.to(r.Location).node().InlinedAt}
		i, known := indexes[key]
		if !known {
			i, groups = len(groups), append(groups, nil)
			indexes[key], y.variables = i, append(y.variables, variable{node: key[0], inlinedAt: key[1]})
		}
		groups[i] = append(groups[i], r)
	}
	for i, group := range groups {
		if v := &y.variables[i]; !slices.ContainsFunc(group, func(r ir.DebugRecord) bool { return r.Declares }) {
			y.surveyValues(v, group)
		} else if len(group) == 1 {
			y.surveyDeclared(v, group[0])
		}
	}
}

func (y *surveyor) surveyDeclared(v *variable, r ir.DebugRecord) {
	address := y.operand(r.Operand)
	path, ok := pathOf(y.subprogram.to(r.Expression))
	if address == nil || !ok {
		return
	}
	if v.address, v.path = y.valueOf(address, 0), path; len(path) == 0 {
		v.values = y.holdings(y.storesInto(address))
	}
}

// pathOf translates an expression that only adds offsets and follows pointers.
func pathOf(expression ref) (path dwarf.Expr, ok bool) {
	n := expression.node()
	for rest := n.Numbers; len(rest) > 0; rest = rest[1:] {
		switch {
		case rest[0] == dwarf.OpDeref:
			path = append(path, dwarf.Op{Code: dwarf.OpDeref})
		case rest[0] == dwarf.OpPlusUconst && len(rest) > 1:
			rest = rest[1:]
			path = append(path, dwarf.Unsigned(dwarf.OpPlusUconst, uint64(rest[0])))
		default:
			return nil, false
		}
	}
	return path, n.Kind == ir.DebugExpression
}

func (y *surveyor) surveyValues(v *variable, records []ir.DebugRecord) {
	var writes []write
	for _, r := range records {
		pos := y.base + ir.Pos(r.Offset)
		i := y.firstFrom(pos)
		if i == len(y.places) || y.instructions[y.places[i].number].Block.Pos > pos {
			continue // its block cannot be reached, and is gone
		}
		w := write{number: y.places[i].number}
		if path, ok := pathOf(y.subprogram.to(r.Expression)); ok && len(path) == 0 {
			if w.value = y.operand(r.Operand); r.Operand.Kind == ir.DebugInteger {
				w.constant = &value{op: ir.OpConst, typ: ir.I64, imm: uint64(r.Operand.Number)}
			}
		}
		writes = append(writes, w)
	}
	v.values = y.holdings(y.spread(writes))
}

// operand returns nil unless the reader has made just one value of what a record names.
func (y *surveyor) operand(o ir.DebugOperand) *ir.Value {
	if o.Kind == ir.DebugParam && o.Number < int64(len(y.f.Params)) {
		return y.f.Params[o.Number]
	}
	pos := y.base + ir.Pos(o.Number)
	i := y.firstFrom(pos)
	if o.Kind != ir.DebugResult || i == len(y.places) || y.places[i].pos != pos {
		return nil
	}
	for i+1 < len(y.places) && y.places[i+1].pos == pos {
		i++
	}
	// The last step of an address or of an array's allocation is its result.
	if v := y.instructions[y.places[i].number]; i == y.firstFrom(pos) || v.Op == ir.OpPtrAdd || v.Op == ir.OpAlloca {
		return v
	}
	return nil
}

func (y *surveyor) holdings(reaches []reach) (list []holding) {
	for _, r := range reaches {
		if v := cmp.Or(r.constant, y.valueOf(r.value, 0)); v != nil {
			list = append(list, holding{r.from, r.to, v})
		}
	}
	return list
}

// surveyCalls notes the arguments and the result, for calls that are inlined.
func (y *surveyor) surveyCalls() {
	y.calls = map[ir.Pos]call{}
	returns := 0
	for _, v := range y.instructions {
		if v.Op == ir.OpRet && v.NumArgs() > 0 && y.optimized {
			if y.result, returns = nil, returns+1; returns == 1 {
				y.result = y.valueOf(v.Arg(0), 0)
			}
		}
		if !y.optimized || !v.IsCall() || v.Call().Callee == nil || !v.Call().Callee.IsDefined() {
			continue
		}
		c := call{callee: v.Call().Callee.Pos, args: make([]*value, v.NumArgs()-1)}
		for i := range c.args {
			if v.Call().ArgPassing(i) == ir.ByPointer {
				c.args[i] = y.valueOf(v.Arg(i+1), 0)
			}
		}
		y.calls[v.Pos] = c
	}
}

// maxValueDepth bounds the expressions that are followed.
const maxValueDepth = 24

// isArithmetic reports whether the operands and the type of an operation say all about its result.
func isArithmetic(op ir.Op) bool { return ir.OpAdd <= op && op <= ir.OpBitcast || op == ir.OpPtrAdd }

// valueOf returns nil for a value that could not be recognized later.
func (y *surveyor) valueOf(v *ir.Value, depth int) *value {
	switch {
	case v == nil || depth > maxValueDepth:
		return nil
	case y.values[v.ID] != nil:
		return y.values[v.ID]
	}
	x := &value{op: v.Op, pos: v.Pos, typ: v.Type, imm: v.Imm}
	switch {
	case v.Op == ir.OpConst && v.Type.Bits <= 64, v.Op == ir.OpParam, v.Op == ir.OpAlloca:
	case v.Block == nil:
		return nil
	case !y.optimized:
	case v.Op == ir.OpLoad && y.storesInto(v.Arg(0)) != nil:
		x = y.valueOf(valueAt(y.storesInto(v.Arg(0)), y.numbers[v.ID]), depth+1)
	case isArithmetic(v.Op):
		for i, arg := range v.Args() {
			if x.args[i] = y.valueOf(arg, depth+1); x.args[i] == nil {
				return nil
			}
		}
	case v.Op != ir.OpLoad && !v.IsCall():
		return nil
	}
	y.values[v.ID] = x
	return x
}

const everywhere = math.MaxInt32
