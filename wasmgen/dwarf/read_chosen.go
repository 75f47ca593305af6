package dwarf

// Reading a few functions of many. Package debug/dwarf can only pass an entry by decoding it,
// so the functions are found here, at a tenth of that cost, by the sizes of the attributes.

import (
	"debug/dwarf"
	"fmt"
	"slices"
)

// A landmark is a unit, a namespace, or a function that has code.
type landmark struct {
	tag    dwarf.Tag
	offset dwarf.Offset
	within *landmark // the nearest that is no function
	entry  *Entry    // once it is read
}

func (r *reader) readChosen() error {
	for info := cursorAt(r.Sections[".debug_info"], 0); len(info.rest) > 0; {
		marks, err := r.findLandmarks(info)
		for i := 0; i < len(marks) && err == nil; i++ {
			err = r.readLandmark(marks[i])
		}
		if err != nil {
			return err
		}
	}
	r.Units = slices.DeleteFunc(r.Units, func(u *Unit) bool { return len(u.Funcs) == 0 })
	return nil
}

func (r *reader) entryAt(m *landmark) (*dwarf.Entry, error) {
	r.cursor.Seek(m.offset)
	old, err := r.next()
	if old == nil && err == nil {
		err = errMalformed
	}
	return old, err
}

func (r *reader) readLandmark(m *landmark) error {
	liesInLast := len(r.offsets) > 0 && m.offset <= r.offsets[len(r.offsets)-1]
	if m.within != nil && (m.tag == dwarf.TagNamespace || liesInLast) {
		return nil
	}
	old, err := r.entryAt(m)
	switch {
	case err != nil:
	case m.within == nil:
		err = r.beginUnit(old)
		m.entry = &r.unit.Entry
		r.readFields(m.entry, old)
	case len(r.readRanges(old)) > 0:
		e := &Entry{Tag: old.Tag}
		if err = r.readTree(e, old, 0); err == nil {
			err = r.addTo(m.within, e)
		}
	}
	return err
}

// addTo gives a child to a unit or a namespace, which it reads at first.
func (r *reader) addTo(scope *landmark, child *Entry) error {
	if scope.entry != nil {
		scope.entry.Children = append(scope.entry.Children, child)
		return nil
	}
	old, err := r.entryAt(scope)
	if err != nil {
		return err
	}
	scope.entry = &Entry{Tag: old.Tag, Children: []*Entry{child}}
	r.readFields(scope.entry, old)
	r.resolve(scope.entry)
	return r.addTo(scope.within, scope.entry)
}

// findLandmarks passes one unit.
func (r *reader) findLandmarks(info *cursor) (marks []*landmark, err error) {
	const compileUnit, skeletonUnit, idSize = 1, 4, 8
	unit := cursor{rest: info.bytes(info.fixed(4))}
	end := len(r.Sections[".debug_info"]) - len(info.rest)
	var table uint64
	if unit.fixed(2) < 5 {
		table = unit.fixed(4)
		unit.bytes(1)
	} else if kind := unit.fixed(2) & 0xff; kind == compileUnit {
		table = unit.fixed(4)
	} else if kind == skeletonUnit { // of split DWARF, which still has the lines
		table = unit.fixed(4)
		unit.bytes(idSize)
	} else {
		return nil, nil
	}
	shapes := r.readShapes(cursorAt(r.Sections[".debug_abbrev"], table))
	for open := []*landmark{nil}; len(unit.rest) > 0; {
		offset, code, within := dwarf.Offset(end-len(unit.rest)), unit.uleb(), open[len(open)-1]
		if code == 0 {
			open = open[:max(len(open)-1, 1)]
			continue
		}
		if code >= uint64(len(shapes)) || len(open) > maxDepth || r.budget < 0 {
			return nil, errMalformed
		}
		s := &shapes[code]
		if within == nil || s.tag == dwarf.TagNamespace || s.tag == dwarf.TagSubprogram && s.hasCode {
			marks = append(marks, &landmark{tag: s.tag, offset: offset, within: within})
			if within == nil || s.tag == dwarf.TagNamespace {
				within = marks[len(marks)-1]
			}
		}
		if s.hasChildren {
			open = append(open, within)
		}
		for _, form := range s.forms {
			if !unit.skipValue(form) {
				return nil, fmt.Errorf("an attribute has the unsupported form %#x", form)
			}
		}
		r.budget -= len(s.forms)
	}
	if unit.bad || info.bad {
		return nil, errMalformed
	}
	return marks, nil
}

// A shape is an abbreviation.
type shape struct {
	tag                  dwarf.Tag
	hasChildren, hasCode bool
	forms                []uint64
}

// readShapes returns a table by code. Compilers count those from 1, and it ends where one has not.
func (r *reader) readShapes(c *cursor) []shape {
	shapes, size := make([]shape, 1), len(c.rest)
	for c.uleb() == uint64(len(shapes)) {
		s := shape{tag: dwarf.Tag(c.uleb()), hasChildren: c.fixed(1) != 0}
		for attr, form := dwarf.Attr(c.uleb()), c.uleb(); form != 0; attr, form = dwarf.Attr(c.uleb()), c.uleb() {
			s.hasCode = s.hasCode || attr == dwarf.AttrLowpc || attr == dwarf.AttrRanges
			if form == formImplicitConst {
				c.uleb()
			} else if form != formFlagPresent {
				s.forms = append(s.forms, form)
			}
		}
		shapes = append(shapes, s)
	}
	r.budget -= size - len(c.rest)
	return shapes
}

// formSizes has the forms of a fixed size, in 32-bit DWARF for wasm32.
var formSizes = [...]uint8{
	0x0b: 1, 0x0c: 1, 0x11: 1, 0x25: 1, 0x29: 1, // data1, flag, ref1, strx1, addrx1
	0x05: 2, 0x12: 2, 0x26: 2, 0x2a: 2, // data2, ref2, strx2, addrx2
	0x27: 3, 0x2b: 3, // strx3, addrx3
	formAddr: 4, formData4: 4, formStrp: 4, formRefAddr: 4, formRef4: 4, formSecOffset: 4, formLineStrp: 4,
	0x28: 4, 0x2c: 4, // strx4, addrx4
	0x07: 8, 0x14: 8, 0x20: 8, // data8, ref8, ref_sig8
	0x1e: 16, // data16
}

// skipValue passes the value of an attribute, and reports whether it knows the form.
func (c *cursor) skipValue(form uint64) bool {
	const block2, block4, block1, refUdata, strx, addrx, loclistx, rnglistx = 3, 4, 0x0a, 0x15, 0x1a, 0x1b, 0x22, 0x23
	if form < uint64(len(formSizes)) && formSizes[form] != 0 {
		c.bytes(uint64(formSizes[form]))
		return true
	}
	switch form {
	case formSdata, formUdata, refUdata, strx, addrx, loclistx, rnglistx:
		c.uleb()
	case formBlock, formExprloc:
		c.bytes(c.uleb())
	case block1:
		c.bytes(c.fixed(1))
	case block2:
		c.bytes(c.fixed(2))
	case block4:
		c.bytes(c.fixed(4))
	case formString:
		for c.fixed(1) != 0 { // the end of the data gives 0 too
		}
	default:
		return false
	}
	return true
}
