package normal

// The arrays that are no data, but lists of constructors, destructors and globals to keep.

import (
	"math"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// IsReserved reports whether a name is that of an intrinsic or of one of LLVM's own
// arrays. Those are not declared: see [FindIntrinsic] and [Builder.ReservedArray].
func IsReserved(name string) bool {
	return strings.HasPrefix(name, "llvm.") && !ir.IsDeclaredIntrinsic(name) && !isEmbedded(name)
}

// isEmbedded reports whether a variable holds what clang -fembed-bitcode records for other tools.
// It is read like any other, since llvm.compiler.used names it, but it is not retained.
func isEmbedded(name string) bool { return name == "llvm.embedded.module" || name == "llvm.cmdline" }

// ReservedArray takes in the constant that defines llvm.global_ctors, llvm.used or
// their like, and ignores other names. It must not run concurrently with anything.
func (b *Builder) ReservedArray(name string, list *ir.Value) {
	if !list.IsConstant() {
		b.Fail("unsupported expression in @%s", name)
	}
	for _, entry := range list.Args() {
		switch name {
		case "llvm.used", "llvm.compiler.used":
			if g := entry.Global(); g != nil && !isEmbedded(g.Name) {
				g.Retained, g.NoStrip = true, g.NoStrip || name == "llvm.used"
			}
		case "llvm.global_ctors":
			b.Constructors = b.appendStructor(b.Constructors, entry)
		case "llvm.global_dtors":
			b.Destructors = b.appendStructor(b.Destructors, entry)
		}
	}
}

func (b *Builder) appendStructor(list []ir.Structor, entry *ir.Value) []ir.Structor {
	fields := entry.Type.Fields
	if len(fields) < 2 || fields[0] != ir.I32 || fields[1] != ir.Ptr {
		b.Fail("a constructor or destructor has type %s instead of { i32, ptr, ptr }", entry.Type)
	}
	s := ir.Structor{Priority: uint32(b.Func.ConstPart(entry, 0).Imm), Func: b.Func.ConstPart(entry, 1).Global()}
	if len(fields) > 2 {
		s.Key = b.Func.ConstPart(entry, 2).Global()
	}
	if s.Func == nil {
		return list
	}
	return append(list, s)
}

// takeStructors makes constructors of the addresses in a variable of the section .init_array or
// .init_array.PRIORITY, and destructors of those in .fini_array. The variable becomes ordinary data.
func (m *Module) takeStructors(v *ir.Variable) {
	list := &m.Constructors
	suffix, ok := strings.CutPrefix(v.Section, ".init_array")
	if !ok {
		list = &m.Destructors
		suffix, ok = strings.CutPrefix(v.Section, ".fini_array")
	}
	if !ok || v.Init == nil || v.Linkage == ir.AvailableExternally {
		return
	}
	entry := ir.Structor{Priority: math.MaxUint16}
	if suffix != "" {
		priority, err := strconv.ParseUint(suffix[1:], 10, 16)
		if suffix[0] != '.' || err != nil {
			m.FailAt(v.Pos, "the section %s has no priority from 0 to 65535 after its name", v.Section)
		}
		entry.Priority = uint32(priority)
	}
	if v.Comdat != nil {
		entry.Key = &v.Global
	}
	for _, r := range v.Init.Relocs {
		entry.Func = r.Global
		if r.Global.Var != nil || r.Offset != 0 {
			m.FailAt(v.Pos, "@%s is in the section %s, but holds an address that is no function's", v.Name, v.Section)
		}
		*list = append(*list, entry)
	}
	v.Section, v.Retained, v.NoStrip = "", false, false
}
