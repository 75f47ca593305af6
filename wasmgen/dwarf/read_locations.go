package dwarf

// Expressions and lists of locations, which debug/dwarf leaves as bytes.

import "math"

// readExpr returns nil for an expression that cannot be moved.
func (r *reader) readExpr(encoded []byte) (expr Expr) {
	r.budget -= len(encoded)
	for c := (cursor{rest: encoded}); len(c.rest) > 0; {
		var ok bool
		op := Op{Code: byte(c.fixed(1))}
		switch operands := c.rest; op.Code {
		case OpAddr:
			ok = r.nameSymbol(&op, OfData, c.fixed(addressSize))
		case opAddrx:
			op.Code = OpAddr
			ok = r.nameSymbol(&op, OfData, r.address(c.uleb()))
		case OpWasm:
			if op.Space = Space(c.fixed(1)); op.Space == Global {
				ok = r.nameSymbol(&op, OfGlobal, c.fixed(4))
			} else {
				op.Index, ok = uint32(c.uleb()), op.Space == Local || op.Space == operandStack
			}
		default:
			ok = c.skipOperands(op.Code)
			op.Rest = string(operands[:len(operands)-len(c.rest)])
		}
		if expr = append(expr, op); !ok || c.bad {
			return nil
		}
	}
	return expr
}

func (r *reader) nameSymbol(op *Op, kind RelocKind, number uint64) bool {
	if number-1 >= uint64(len(r.Symbols)) {
		return false
	}
	s := r.Symbols[number-1]
	op.Index, op.Addend = s.Index, s.Addend
	return s.Kind == kind
}

// address returns an entry of the unit's table of addresses.
func (r *reader) address(index uint64) uint64 {
	return cursorAt(r.Sections[".debug_addr"], r.addrBase+addressSize*index).fixed(addressSize)
}

func (r *reader) appendLocation(list []Location, from, to uint64, expr []byte) []Location {
	r.budget--
	if at, ok := r.place(from, to); ok {
		list = append(list, Location{at, r.readExpr(expr)})
	}
	return list
}

// readOldLocations reads a list of DWARF 4.
func (r *reader) readOldLocations(offset uint64) (list []Location) {
	for c, base := cursorAt(r.Sections[".debug_loc"], offset), r.base; ; {
		switch from, to := c.fixed(addressSize), c.fixed(addressSize); {
		case from == 0 && to == 0:
			return list
		case from == math.MaxUint32:
			base = to
		default:
			list = r.appendLocation(list, base+from, base+to, c.bytes(c.fixed(2)))
		}
	}
}

// readLocations reads a list of DWARF 5.
func (r *reader) readLocations(offset uint64) (list []Location) {
	const baseX, startXEndX, startXLength, offsetPair, baseAddress, startEnd, startLength = 1, 2, 3, 4, 6, 7, 8
	for c, base := cursorAt(r.Sections[".debug_loclists"], offset), r.base; ; {
		var from, to uint64
		switch c.fixed(1) {
		case baseX:
			base = r.address(c.uleb())
			continue
		case baseAddress:
			base = c.fixed(addressSize)
			continue
		case startXEndX:
			from, to = r.address(c.uleb()), r.address(c.uleb())
		case startXLength:
			from = r.address(c.uleb())
			to = from + c.uleb()
		case offsetPair:
			from, to = base+c.uleb(), base+c.uleb()
		case startEnd:
			from, to = c.fixed(addressSize), c.fixed(addressSize)
		case startLength:
			from = c.fixed(addressSize)
			to = from + c.uleb()
		default:
			return list
		}
		list = r.appendLocation(list, from, to, c.bytes(c.uleb()))
	}
}
