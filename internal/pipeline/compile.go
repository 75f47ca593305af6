package pipeline

// The stages from merged IR to an object, or to text.

import (
	"bytes"
	"sync"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/lower/atomic"
	"github.com/irwasm/irwasm/internal/lower/coro"
	"github.com/irwasm/irwasm/internal/lower/instrument"
	"github.com/irwasm/irwasm/internal/lower/profile"
	"github.com/irwasm/irwasm/internal/lower/spill"
	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/wasmgen"
)

func (c *compilation) optimizes() bool { return c.Level != opt.O0 }

func (c *compilation) optConfig() opt.Config {
	config := opt.Config{Level: c.Level, Pool: c.pool, Remarks: c.log}
	// An object cannot know what its calls will be bound to. Text is for tools that trust standard names.
	if c.job != Text {
		config.Provided = c.symbols.IsStandard
	}
	c.configure(&config)
	return config
}

// cleanup returns what tidies a function after a lowering, or nil.
func (c *compilation) cleanup() func(*ir.Function) {
	if !c.optimizes() {
		return nil
	}
	return opt.Cleanup(c.module, c.optConfig())
}

func (c *compilation) adaptCalls() error {
	outside := c.symbols.Outside
	if c.job == Object && !c.isWide() {
		outside = wasm32.Presume
	}
	wasm32.AdaptCalls(c.module, c.pool, outside, c.warn)
	return nil
}

func (c *compilation) splitCoroutines() error { return coro.Lower(c.module) }

func (c *compilation) moveCoverageMaps() error {
	profile.MoveMaps(c.module)
	return nil
}

func (c *compilation) addHooks() error { return instrument.Prepare(c.module) }

func (c *compilation) prepareUnwinding() error { return unwind.Prepare(c.module, c.program) }

func (c *compilation) promoteReferences() error {
	if !c.module.References {
		return nil
	}
	return opt.PromoteReferences(c.module, c.optConfig(), c.job != Text)
}

func (c *compilation) optimize() error {
	if c.job&code != 0 && !c.optimizes() {
		ownForcedBodies(c.module)
	}
	if c.job == Module && !c.optimizes() {
		opt.RemoveUnreached(c.module) // the linker would, after the trouble of compiling them
	}
	return opt.Optimize(c.module, c.optConfig())
}

func (c *compilation) instrument() error {
	instrument.Finish(c.module)
	return nil
}

func (c *compilation) elideCopies() error {
	if !c.optimizes() {
		return nil
	}
	return opt.PrepareLowering(c.module, c.optConfig())
}

// eachDefinition runs a lowering on all functions in parallel, if it is wanted.
func (c *compilation) eachDefinition(wanted bool, lower func(*ir.Function)) error {
	if !wanted {
		return nil
	}
	functions := c.module.Definitions()
	return c.pool.Each(len(functions), func(_, i int) error {
		lower(functions[i])
		return nil
	})
}

func (c *compilation) expandAtomics() error { return c.eachDefinition(c.SharedMemory, atomic.Expand) }

func (c *compilation) lowerABI() error {
	return wasm32.Lower(c.module, wasm32.Config{
		Pool: c.pool, Optimize: c.optimizes(), Cleanup: c.cleanup(), Remarks: c.log, Origin: c.origin,
		InCLibrary: func(f *ir.Function) bool { return c.symbols.Outside(f).InLibrary },
	})
}

func (c *compilation) finishUnwinding() error {
	unwind.Finish(c.module, c.program)
	return nil
}

func (c *compilation) spillPointers() error { return c.eachDefinition(c.SpillPointers, spill.Pointers) }

func (c *compilation) generate() (err error) {
	if c.job == Object {
		if err := c.checkDistances(); err != nil {
			return err
		}
	}
	config := wasmgen.Config{
		Pool: c.pool, Optimize: c.optimizes(), Size: c.Level == opt.Os, Cleanup: c.cleanup(),
		Debug: c.survey, MemoryFunctions: c.bulkMemory, Relocatable: c.job == Object,
	}
	if c.abi != nil {
		config.Frame = c.frames.store
	}
	c.object, err = wasmgen.Generate(c.module, config)
	return err
}

// checkDistances refuses a relative pointer to a function, for which other linkers have no relocation.
func (c *compilation) checkDistances() error {
	c.module.FlattenAliases()
	for _, g := range c.module.Globals {
		if g.Var == nil || g.Var.Init == nil {
			continue
		}
		for _, r := range g.Var.Init.Relocs {
			if to := r.Global; r.Relative && (to.Func != nil || to.Alias != nil && to.Alias.Global.Func != nil) {
				return c.sources.Errorf(g.Pos, "an object cannot hold the distance to function @%s: "+
					"link this IR without -c", to.Name)
			}
		}
	}
	return nil
}

func (c *compilation) encode() (err error) {
	c.out.Bytes, err = c.object.Encode()
	return err
}

func (c *compilation) print() error {
	var out bytes.Buffer
	err := text.Print(&out, c.module)
	if c.out.Text = out.Bytes(); c.job == Text && err == nil {
		c.out.Bytes = c.out.Text
		return c.explainCopies() // no lowering follows
	}
	return err
}

func (c *compilation) tabulate() error {
	c.abi = wasm32.Describe(c.module)
	return nil
}

func (c *compilation) writeTable() error {
	var out bytes.Buffer
	err := c.abi.Write(&out, c.frames.load)
	if c.out.Table = out.Bytes(); c.job == ABITable {
		c.out.Bytes = c.out.Table
	}
	return err
}

// frameSizes holds the bytes of stack that each function takes.
type frameSizes struct{ sizes sync.Map }

func (f *frameSizes) store(function string, size int64) { f.sizes.Store(function, size) }

func (f *frameSizes) load(function string) (int64, bool) {
	stored, ok := f.sizes.Load(function)
	size, _ := stored.(int64)
	return size, ok
}
