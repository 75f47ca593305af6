package refine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/arith"
	"github.com/irwasm/irwasm/internal/dev/irgen"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
)

const (
	// mostInputs is the number of inputs up to which a function is run on all of them.
	mostInputs = 300
	samples    = 24
	// Pointer arguments point into one buffer: near its start, or if they are noalias far from all others.
	bufferSize, bufferSlice = 3 * irgen.ArraySize, 256
	bufferAlign             = 4
)

// An input is a function and its arguments.
type input struct {
	function string
	args     []argument
}

type argument struct {
	bits            uint64 // for a pointer, its offset in the buffer
	poison, pointer bool
}

func (in input) String() string {
	args := make([]string, len(in.args))
	for i, a := range in.args {
		if args[i] = fmt.Sprintf("%#x", a.bits); a.poison {
			args[i] = "poison"
		} else if a.pointer {
			args[i] = "buffer+" + args[i]
		}
	}
	return fmt.Sprintf("@%s(%s)", in.function, strings.Join(args, ", "))
}

var bufferBytes = func() []byte {
	bytes := make([]byte, bufferSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(bytes) // it cannot fail
	return bytes
}()

// arguments also returns the buffer, if any argument points into it.
func (in input) arguments(m *interp.Machine) (args, buffer []interp.Value) {
	args = make([]interp.Value, len(in.args))
	for i, a := range in.args {
		switch args[i] = interp.Word(a.bits); {
		case a.poison:
			args[i] = interp.Poison()
		case a.pointer:
			if buffer == nil {
				buffer = append(buffer, m.NewObject(bufferBytes, bufferAlign))
			}
			args[i] = buffer[0].Plus(int64(a.bits))
		}
	}
	return args, buffer
}

// inputsOf returns the inputs for @test if there is one, and otherwise for each external function of words and floats.
func inputsOf(m *ir.Module) (all []input) {
	if m.Lookup("test") != nil {
		return []input{{function: "test"}}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for _, f := range m.Definitions() {
		if f.Linkage != ir.External || f.Sig.Variadic ||
			slices.ContainsFunc(f.Sig.Params(), func(t *ir.Type) bool { return !t.IsScalar() || t.Bits > 64 }) {
			continue
		}
		every := everyInput(f)
		if len(f.Params) > 0 && f.NameOf(f.Params[0]) == "trips" {
			every = everyTripCount(r, f)
		}
		all = append(all, every...)
		for i := 0; every == nil && i < samples; i++ {
			in := input{function: f.Name}
			for _, p := range f.Params {
				in.args = append(in.args, sample(r, f, p))
			}
			all = append(all, in)
		}
	}
	return all
}

// everyInput returns nil if there are too many.
func everyInput(f *ir.Function) []input {
	all := []input{{function: f.Name}}
	for _, t := range f.Sig.Params() {
		if t.Mask() >= mostInputs || len(all)*int(t.Mask()+2) > mostInputs {
			return nil
		}
		var longer []input
		for _, in := range all {
			for bits := range t.Mask() + 2 {
				a := argument{bits: bits, poison: bits > t.Mask()}
				longer = append(longer, input{f.Name, append(slices.Clone(in.args), a)})
			}
		}
		all = longer
	}
	return all
}

// everyTripCount is for a function whose first parameter is %trips. Its arrays overlap about half of the time.
func everyTripCount(r *rand.Rand, f *ir.Function) (all []input) {
	for trips := range uint64(irgen.MostTrips + 1) {
		in, near := input{f.Name, []argument{{bits: trips}}}, r.IntN(2) == 0
		for i, p := range f.Params[1:] {
			a := sample(r, f, p)
			if a.pointer && near {
				a.bits = irgen.Margin + 8*r.Uint64N(6)
			} else if a.pointer {
				a.bits = irgen.Margin + uint64(i)%3*irgen.ArraySize
			}
			in.args = append(in.args, a)
		}
		all = append(all, in)
	}
	return all
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// sample keeps a parameter named %n or %i from 1 to 9.
func sample(r *rand.Rand, f *ir.Function, p *ir.Value) argument {
	t, name := p.Type, f.NameOf(p)
	switch {
	case t == ir.Ptr && f.Attrs.Param(int(p.Imm)).Has(ir.NoAlias|ir.ArgumentMemoryKind):
		return argument{bits: (1 + p.Imm%3) * bufferSlice, pointer: true}
	case t == ir.Ptr:
		return argument{bits: pick[uint64](r, 0, 0, 4, 8), pointer: true}
	case name == "n" || name == "i":
		return argument{bits: 1 + r.Uint64N(9)}
	case r.IntN(12) == 0:
		return argument{poison: true}
	case t == ir.F32 || t == ir.F64:
		return argument{bits: arith.FloatBits(t,
			pick(r, 0, math.Copysign(0, -1), 1, -2.5, 0.1, 1e38, math.Inf(-1), math.NaN()))}
	}
	sign := uint64(1) << (t.Bits - 1)
	bits := pick(r, r.Uint64N(12), -r.Uint64N(4), r.Uint64N(130), sign, sign-1, r.Uint64(), r.Uint64()>>r.IntN(64))
	return argument{bits: bits & t.Mask()}
}
