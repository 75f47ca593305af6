package wasm

import (
	"errors"
	"fmt"
)

// maxAlign is the largest alignment, as a power of two, that a 32-bit address other than 0 can have.
const maxAlign = 31

func within[T any](index uint32, list []T) bool { return uint64(index) < uint64(len(list)) }

// Verify checks that every index and offset in o is in range, so that the linker
// and the writer can trust them. It does not look at instructions.
func (o *Object) Verify() error {
	for i := range o.Symbols {
		if s := &o.Symbols[i]; !o.validSymbol(s) {
			return fmt.Errorf("symbol %d (%s) is malformed", i, s.Name)
		}
	}
	for i := range o.Funcs {
		f := &o.Funcs[i]
		if !within(f.Type, o.Types) || len(f.Body) == 0 {
			return fmt.Errorf("function %d has no type or no body", i)
		}
		if err := o.verifyPart(f.Body, f.Relocs, f.Comdat); err != nil {
			return fmt.Errorf("function %d: %w", i, err)
		}
	}
	for i := range o.Segments {
		s := &o.Segments[i]
		if s.Align > maxAlign || uint64(s.Size) < uint64(len(s.Data)) {
			return fmt.Errorf("data segment %s has a bad size or alignment", s.Name)
		}
		if err := o.verifyPart(s.Data, s.Relocs, s.Comdat); err != nil {
			return fmt.Errorf("data segment %s: %w", s.Name, err)
		}
	}
	for _, c := range o.Customs {
		if err := o.verifyPart(c.Data, c.Relocs, c.Comdat); err != nil {
			return fmt.Errorf("section %s: %w", c.Name, err)
		}
	}
	if o.Debug != nil && len(o.Debug.Funcs) != len(o.Funcs) {
		return errors.New("the line table does not match the functions")
	}
	for i, t := range o.Tags {
		if !within(t.Type, o.Types) {
			return fmt.Errorf("tag %d has no type", i)
		}
	}
	for _, f := range o.InitFuncs {
		if !within(f.Symbol, o.Symbols) || o.Symbols[f.Symbol].Kind != FuncSymbol {
			return errors.New("a constructor is not a function")
		}
	}
	return nil
}

func (o *Object) validSymbol(s *Symbol) bool {
	if s.Is(Undefined) {
		typed := s.Kind == FuncSymbol || s.Kind == TagSymbol
		return s.Kind <= TableSymbol && !s.Is(Local) && (!typed || within(s.Type, o.Types))
	}
	switch s.Kind {
	case FuncSymbol:
		return within(s.Index, o.Funcs)
	case DataSymbol:
		return s.Is(Absolute) || within(s.Index, o.Segments) && s.Offset <= o.Segments[s.Index].Size
	case GlobalSymbol:
		return within(s.Index, o.Globals)
	case TagSymbol:
		return within(s.Index, o.Tags)
	case TableSymbol:
		return within(s.Index, o.Tables)
	}
	return s.Kind == SectionSymbol && s.Flags == Local
}

func (o *Object) verifyPart(content []byte, relocs []Reloc, comdat ComdatID) error {
	if uint64(comdat) > uint64(len(o.Comdats)) {
		return errors.New("its comdat does not exist")
	}
	var end uint64
	for _, r := range relocs {
		info := relocTable[r.Type]
		overlaps := uint64(r.Offset) < end
		end = uint64(r.Offset) + uint64(info.size)
		if info.size == 0 || overlaps || end > uint64(len(content)) {
			return fmt.Errorf("the relocation of type %d at offset %d is out of place", r.Type, r.Offset)
		}
		valid := within(r.Index, o.Types)
		if r.Type != RelocTypeIndexLEB {
			valid = within(r.Index, o.Symbols) && info.kinds>>o.Symbols[r.Index].Kind&1 != 0
		}
		if !valid {
			return fmt.Errorf("the relocation of type %d at offset %d has a bad target", r.Type, r.Offset)
		}
	}
	return nil
}
