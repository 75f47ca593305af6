package normal

// IR for a 64-bit host is full of sizes, offsets and va_list fields that cannot be told from other
// numbers, so it keeps its layout. This file knows the hosts and their va_lists; wide.go has their pointers.

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// A listForm is the shape of a va_list.
type listForm uint8

const (
	pointerList listForm = iota // the address of the next argument
	sysVList
	aapcsList
	unknownList
)

// lists gives the size of each form, where it points at the arguments that are
// in memory, and the values of the counters that say that no register holds any.
var lists = [...]struct {
	size, area int64
	counters   [][2]int64 // offsets and values
}{
	pointerList: {8, 0, nil},
	sysVList:    {24, 8, [][2]int64{{0, 48}, {4, 176}}},
	aapcsList:   {32, 0, [][2]int64{{24, 0}, {28, 0}}},
}

// A host is what the C ABI of a 64-bit target says beyond its layout.
type host struct {
	list       listForm
	long       byte // bytes
	longDouble byte // bytes
}

// hostOf takes a triple that says nothing for x86-64 Linux.
func hostOf(triple string) host {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(triple, word) })
	}
	isArm := strings.HasPrefix(triple, "aarch64") || strings.HasPrefix(triple, "arm64")
	switch {
	case has("windows", "mingw", "win32", "uefi"):
		return host{pointerList, 4, 8}
	case isArm && has("apple", "darwin", "macos"):
		return host{pointerList, 8, 8}
	case isArm:
		return host{aapcsList, 8, 16}
	case triple == "" || has("x86_64", "amd64"):
		return host{sysVList, 8, 16}
	case has("riscv64", "loongarch64"):
		return host{pointerList, 8, 16}
	}
	return host{unknownList, 8, 16}
}

// tooWideName is for backtraces, which are the one place where a trap can give its reason.
const tooWideName = "__a_pointer_holds_more_than_32_bits"

// beginHost adds what retargeted code needs to the module, before any body is read.
func (m *Module) beginHost(h host) {
	m.host = &h
	m.mark(ir.HostSymbol, byte(h.list), h.long, h.longDouble)

	m.tooWide = m.NewFunction(tooWideName, ir.Func(ir.Void, nil, false))
	m.tooWide.Linkage = ir.Internal
	m.tooWide.Attrs = &ir.Attrs{Func: ir.NoReturn | ir.NoUnwind | ir.NoInline | ir.Cold}
	at := ir.AtEnd(m.tooWide.NewBlock())
	at.Emit(ir.OpTrap, ir.Void)
	at.Emit(ir.OpUnreachable, ir.Void)
}

// spellLists rewrites the operations on a va_list for the host's form of it. All variadic arguments
// are in memory, in slots of eight bytes, and the va_start that is left only stores their address.
func (b *Builder) spellLists() {
	form := b.host.list
	switch b.Func.Conv {
	case "win64cc", "cc79":
		form = pointerList
	case "x86_64_sysvcc", "cc78":
		form = sysVList
	}
	for _, block := range b.Func.Blocks {
		for v := range block.Values() {
			if form == sysVList && readsAlignedPair(v) {
				b.FailAt(v.Pos, "unsupported with --retarget: a variadic argument that is aligned to 16 bytes and "+
					"travels in integer registers or in two, such as __int128, or is a struct")
			}
			if v.Op != ir.OpVAStart && v.Op != ir.OpVACopy && v.Op != ir.OpVAArg {
				continue
			}
			if form == unknownList {
				b.FailAt(v.Pos, "the va_list of this target is unknown: --retarget knows those of x86-64 and AArch64")
			}
			b.spellList(v, form)
		}
	}
}

// readsAlignedPair recognizes how clang's va_arg for x86-64 aligns a value in memory that might have been
// in registers. A caller passes such a struct as two numbers, and nothing shows that they belong together.
func readsAlignedPair(v *ir.Value) bool {
	const lastFloatRegister = 160
	mask, masks, adds := v, ir.OpPtrMask, ir.OpPtrAdd
	if whole := wholeOf(v); whole != nil { // older versions compute with integers
		mask, masks, adds = whole, ir.OpAnd, ir.OpAdd
	}
	if mask.Op != masks || !mask.Arg(1).IsInt(-16) {
		return false
	}
	if past := mask.Arg(0); past.Op != adds || !past.Arg(1).IsInt(15) {
		return false
	}
	for i := range v.Block.Preds { // an optimizer may have threaded other tests to here
		limit, found := registerLimit(v.Block.Pred(i).Last())
		if found && limit <= lastFloatRegister && (limit < lastFloatRegister || !isReadWhole(v)) {
			return true
		}
	}
	return false
}

// registerLimit returns the offset of the last register that will do, if a branch looks like a test for that.
func registerLimit(branch *ir.Value) (limit uint64, found bool) {
	if branch.Op != ir.OpCondBr {
		return 0, false
	}
	test := branch.Arg(0)
	for test.Op == ir.OpAnd || test.Op == ir.OpSelect {
		test = test.Arg(0)
	}
	if test.Op != ir.OpICmp || test.Arg(0).Type != ir.I32 || !test.Arg(1).IsWordConst() {
		return 0, false
	}
	limit = test.Arg(1).Imm &^ 1
	return limit, limit%8 == 0 && (test.Pred == ir.ULE || test.Pred == ir.ULT)
}

// isReadWhole tells a vector or an fp128, which fills its register, from a struct that is padded to that size.
func isReadWhole(slot *ir.Value) bool {
	for use := range slot.Uses() {
		if loadsRegister(use.User()) {
			return true
		}
		if use.User().Op == ir.OpPhi {
			for next := range use.User().Uses() {
				if loadsRegister(next.User()) {
					return true
				}
			}
		}
	}
	return false
}

func loadsRegister(v *ir.Value) bool {
	return v.Op == ir.OpLoad && !v.Type.IsAggregate() && v.Type.StoreSize() == 16
}

func (b *Builder) spellList(v *ir.Value, form listForm) {
	at, list := ir.Before(v), v.Arg(0)
	field := func(offset int64) *ir.Value { return at.Field(list, offset) }
	switch area := lists[form].area; v.Op {
	case ir.OpVACopy:
		at.MemCopy(list, halfAlign, v.Arg(1), halfAlign, lists[form].size)
		v.Remove()
	case ir.OpVAStart:
		at.MemSet(list, halfAlign, b.Func.Zero(ir.I8), lists[form].size)
		for _, counter := range lists[form].counters {
			at.Store(field(counter[0]), b.Func.Int(ir.I32, counter[1]), halfAlign)
		}
		v.SetArg(0, field(area))
	default:
		align := ir.WideSlotAlign(b.alignOf(v.Type))
		if isWindows := b.host.long == 4; isWindows {
			align = ir.WideSlotAlign(0)
		}
		past := at.PtrAdd(at.Load(ir.Ptr, field(area), halfAlign), b.Func.Int(ir.I32, align.Bytes()-1), ir.InBounds)
		slot := at.Emit(ir.OpPtrMask, ir.Ptr, past, b.Func.Int(ir.I32, -align.Bytes()))
		size := ir.WideSlotAlign(0).Up(b.sizeOf(v.Type, "va_arg"))
		at.Store(field(area), at.Field(slot, size), halfAlign)
		v.Replace(at.Load(v.Type, slot, align))
	}
}

// mark defines a symbol that any number of modules may have.
func (m *Module) mark(name string, bytes ...byte) {
	v := m.NewVariable(name, int64(len(bytes)), 0)
	v.Linkage, v.Hidden, v.Constant, v.Init = ir.Weak, true, true, &ir.Data{Bytes: bytes}
}

// markForeignCXX defines [ir.EvenSymbol] if the module needs it.
func (m *Module) markForeignCXX() {
	foreign := m.host != nil || m.Triple != "" && !strings.HasPrefix(m.Triple, "wasm")
	isMangled := func(g *ir.Global) bool { return g.Func != nil && strings.HasPrefix(g.Name, "_Z") }
	if foreign && m.Lookup(ir.EvenSymbol) == nil && slices.ContainsFunc(m.Globals, isMangled) {
		m.mark(ir.EvenSymbol)
	}
}
