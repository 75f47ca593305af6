package text

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// typ writes the type of a value. It names no struct: LLVM tells named ones apart, and ir does not.
func (p *printer) typ(t *ir.Type) { p.spellType(t, p.typ) }

// namedType writes a type that no value has, with the names that the input gave it.
func (p *printer) namedType(t *ir.Type) {
	if p.module == nil {
		p.write(t.String())
		return
	}
	if p.module.TypeNames[t] == "" {
		p.spellType(t, p.namedType)
		return
	}
	if p.typeNames == nil {
		p.typeNames, p.usedTypeNames = map[*ir.Type]string{}, uniqueNames{}
	}
	if p.typeNames[t] == "" {
		p.typeNames[t], p.typeOrder = "%"+spellName(p.usedTypeNames.claim(p.module.TypeNames[t])),
			append(p.typeOrder, t)
	}
	p.write(p.typeNames[t])
}

// spellType writes the outermost level of t, and has part write the rest.
func (p *printer) spellType(t *ir.Type, part func(*ir.Type)) {
	fields := func() {
		for i, field := range t.Fields {
			p.writeIf(i > 0, ", ")
			part(field)
		}
	}
	switch open, end := brackets(t); t.Kind {
	case ir.KindInt:
		p.write("i")
		p.int(int64(t.Bits))
	case ir.KindPtr:
		p.write("ptr")
	case ir.KindArray, ir.KindVector:
		p.printf("%s%d x ", open, t.Len)
		part(t.Elem)
		p.write(end)
	case ir.KindStruct:
		p.write(open, " ")
		fields()
		p.write(" ", end)
	case ir.KindFunc:
		part(t.Result())
		p.write(" (")
		fields()
		p.endParams(t.Variadic, len(t.Fields))
	default:
		p.write(t.String())
	}
}

func (p *printer) endParams(variadic bool, n int) {
	p.writeIf(variadic && n > 0, ", ")
	p.writeIf(variadic, "...")
	p.write(")")
}

// operand writes a type and a value.
func (p *printer) operand(v *ir.Value) {
	if v != nil {
		p.operandType(v)
		p.write(" ")
	}
	p.value(v)
}

func (p *printer) value(v *ir.Value) {
	switch {
	case v == nil:
		p.write("<nil>")
	case v.Op == ir.OpConst:
		p.number(v)
	case v.Op == ir.OpGlobal:
		p.address(ir.Address{Global: v.Global(), Offset: int64(v.Imm)})
	case v.IsUndefined():
		p.write(v.Op.String())
	case v.Op == ir.OpConstParts:
		open, end := brackets(v.Type)
		p.write(open)
		for i, part := range v.Args() {
			p.writeIf(i > 0, ", ")
			p.operand(part)
		}
		p.write(end)
	case uint(v.ID) < uint(len(p.body.values)) && p.body.values[v.ID].of == v:
		p.write("%", p.body.values[v.ID].name)
	default:
		p.printf("<%s %d, not in the function>", v.Op, v.ID)
	}
}

func (p *printer) number(v *ir.Value) {
	switch t := v.Type; {
	case t == ir.I1:
		p.write(strconv.FormatBool(v.Imm != 0))
	case t == ir.Ptr && v.Imm == 0, t.IsRef():
		p.write("null")
	case t == ir.Ptr:
		p.printf("inttoptr (i32 %d to ptr)", v.Int())
	case t.IsWord():
		p.int(v.Int())
	case t.IsInt() && v.Big().BitLen() == t.Bits:
		p.write(new(big.Int).Sub(v.Big(), new(big.Int).Lsh(big.NewInt(1), uint(t.Bits))).String())
	case t.IsInt():
		p.write(v.Big().String())
	case t == ir.F128:
		p.printf("%s%016X%016X", floatPrefixes[t], v.Imm, new(big.Int).Rsh(v.Big(), 64))
	case t == ir.F32 || t == ir.F64:
		p.float(v)
	case t.IsFloat():
		p.printf("%s%04X", floatPrefixes[t], v.Imm)
	case t == ir.Token:
		p.write("none")
	default:
		p.write("zeroinitializer")
	}
}

// float writes a float as the double that equals it, as LLVM wants.
func (p *printer) float(v *ir.Value) {
	x, bits := v.Float(), v.Imm
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		mantissa, exponent, scientific := strings.Cut(strconv.FormatFloat(x, 'g', -1, 64), "e")
		p.write(mantissa)
		p.writeIf(!strings.Contains(mantissa, "."), ".0")
		p.writeIf(scientific, "e", exponent)
		return
	}
	if fraction := fractionBits[v.Type]; v.Type == ir.F32 {
		bits = bits>>31<<63 | math.Float64bits(math.Inf(1)) | bits&(1<<fraction-1)<<(doubleFraction-fraction)
	}
	p.printf("0x%016X", bits)
}

// paramAttrs writes the attributes of something of type t, each after a space.
func (p *printer) paramAttrs(a ir.ParamAttrs, t *ir.Type) {
	if a == (ir.ParamAttrs{}) {
		return
	}
	normal.Restrict(&a, t)
	left := a.Set &^ ir.Preallocated
	if a.Has(ir.Preallocated) {
		p.printf(` "%s"="[%d x i8]"`, preallocatedKey, a.Size)
	}
	for _, attr := range normal.ParamAttrNames {
		if left&attr.Set != attr.Set {
			continue
		}
		left &^= attr.Set
		if p.write(" ", attr.Name); attr.Set&normal.Pointing != 0 && a.Pointee != nil {
			p.write("(")
			p.namedType(a.Pointee)
			p.write(")")
		}
	}
	if a.Align > 0 || a.Has(ir.ByVal) {
		p.printf(" align %d", a.Align.Bytes())
	}
	if a.Dereferenceable > 0 {
		p.printf(" dereferenceable(%d)", a.Dereferenceable)
	}
	p.writeIf(a.Has(ir.NoCapture), " captures(none)")
	p.writeIf(!a.Has(ir.NoCapture) && a.Has(ir.CapturedByRetOnly), " captures(ret: address, provenance)")
	if a.Range != (ir.Range{}) {
		p.printf(" range(%s %d, %d)", t, t.Signed(a.Range.Lo), t.Signed(a.Range.Hi))
	}
}

// result writes a space, a calling convention and the attributes of a result of type t.
func (p *printer) result(conv string, a ir.ParamAttrs, t *ir.Type) {
	p.writeIf(conv != "", " ", conv)
	a.Set &^= ir.NoRead | ir.NoWrite | ir.NoCapture | ir.CapturedByRetOnly
	p.paramAttrs(a, t)
	p.write(" ")
}

// funcAttrs writes function attributes, followed by those already spelled in rest, as a reference to a group.
func (p *printer) funcAttrs(set ir.Attr, rest string) {
	// LLVM refuses requests that contradict each other.
	if set&ir.OptNone != 0 {
		set = set&^(ir.OptSize|ir.MinSize) | ir.NoInline
	}
	if set&ir.NoInline != 0 {
		set &^= ir.AlwaysInline
	}
	group := p.capture(func() {
		for _, attr := range normal.FuncAttrNames {
			p.writeIf(set&attr.Set != 0, " ", attr.Name)
		}
		p.memory(set)
		for _, attr := range normal.StringAttrNames {
			p.writeIf(set&attr.Set != 0, ` "`, attr.Name, `"`)
		}
		p.write(rest)
	})
	if group != "" && p.module != nil {
		group = " #" + strconv.Itoa(p.groups.number(group))
	}
	p.write(group)
}

func (p *printer) memory(set ir.Attr) {
	if set&ir.NoMemory == 0 {
		return
	}
	arg, hidden, other := set.Memory()
	var parts []string
	if other != 0 || arg|hidden == 0 {
		parts = append(parts, accessNames[other])
	}
	if arg != other {
		parts = append(parts, "argmem: "+accessNames[arg])
	}
	if hidden != other {
		parts = append(parts, "inaccessiblemem: "+accessNames[hidden])
	}
	p.write(" memory(", strings.Join(parts, ", "), ")")
}

// attachments writes the metadata of an alloca, load, store or branch.
func (p *printer) attachments(v *ir.Value) {
	attach := func(name, operands string) {
		if p.module == nil {
			p.write(", !", name, " !{", operands, "}")
		} else {
			p.printf(", !%s !%d", name, p.nodes.number(operands))
		}
	}
	if tag, _ := v.Aux.(*ir.AccessTag); tag != nil {
		attach("tbaa", fmt.Sprintf("%s, %s, i64 %d", p.accessType(tag.Base), p.accessType(tag.Access), tag.Offset))
	}
	if t := v.Type; t.IsInt() && t.IsWord() && v.Imm != 0 && v.Imm <= t.Mask() {
		attach("range", fmt.Sprintf("%s 0, %s %d", t, t, t.Signed(v.Imm)))
	}
	if v.Type == ir.Ptr && v.Has(ir.FlagNonNull) {
		attach("nonnull", "")
	}
	if v.Has(ir.FlagOutsideFrame) {
		attach(normal.OutsideFrame, "")
	}
	for i, weights := range [...]string{"i32 1, i32 2000", "i32 2000, i32 1"} { // as LLVM has them for llvm.expect
		if v.Op == ir.OpCondBr && v.Block.IsRareEdge(i) {
			attach("prof", `!"branch_weights", `+weights)
		}
	}
	if v.Flags&ir.LoopHints != 0 && p.module != nil {
		p.printf(", !llvm.loop !%d", p.loopNode(v.Flags))
	}
}

// loopNode returns the number of a node that starts with itself, and lists the hints.
func (p *printer) loopNode(hints ir.Flags) int {
	var properties string
	for _, property := range normal.LoopProperties {
		if hints&property.Hint != 0 {
			properties += ", !" + strconv.Itoa(p.nodes.number(property.Operands))
		}
	}
	number := p.nodes.number(properties)
	p.nodes.list[number] = "!" + strconv.Itoa(number) + properties
	return number
}

func (p *printer) accessType(t *ir.AccessType) string {
	if p.module == nil {
		return "!" + quote(t.Name)
	}
	number, known := p.accessTypes[t]
	if !known {
		operands := []string{"!" + quote(t.Name)}
		for _, field := range t.Fields {
			operands = append(operands, p.accessType(field.Type), "i64 "+strconv.FormatInt(field.Offset, 10))
		}
		if p.accessTypes == nil {
			p.accessTypes = map[*ir.AccessType]int{}
		}
		number = p.nodes.number(strings.Join(operands, ", "))
		p.accessTypes[t] = number
	}
	return "!" + strconv.Itoa(number)
}
