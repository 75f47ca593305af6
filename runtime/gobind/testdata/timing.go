// This prints the nanoseconds of a call with a short string: the best of many alternating rounds.
package main

import (
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/tetratelabs/wazero"

	"app/shelf"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	ctx := context.Background()
	lib, engine := must(shelf.New(ctx, shelf.Config{})), wazero.NewRuntime(ctx)
	compiled := must(engine.CompileModule(ctx, must(os.ReadFile("shelf/shelf.wasm"))))
	host := engine.NewHostModuleBuilder("__irwasm")
	for _, f := range compiled.ImportedFunctions() {
		_, name, _ := f.Import()
		host.NewFunctionBuilder().WithGoFunction(nothing{}, f.ParamTypes(), f.ResultTypes()).Export(name)
	}
	must(host.Instantiate(ctx))
	module := must(engine.InstantiateModule(ctx, compiled, wazero.NewModuleConfig().WithStartFunctions("_initialize")))
	malloc, free := module.ExportedFunction("__irwasm_malloc"), module.ExportedFunction("__irwasm_free")
	firstByte, memory := module.ExportedFunction("first_byte"), module.Memory()
	kept := must(malloc.Call(ctx, 256))[0]

	ways := map[string]func(string) int32{
		"bound": func(text string) int32 { return must(lib.FirstByte(ctx, text)) },
		// As such wrappers are usually written.
		"malloc": func(text string) int32 {
			at := must(malloc.Call(ctx, uint64(len(text))))[0]
			memory.WriteString(uint32(at), text)
			result := must(firstByte.Call(ctx, at, uint64(len(text))))[0]
			must(free.Call(ctx, at))
			return int32(result)
		},
		// With one buffer for all calls, and no checks.
		"buffer": func(text string) int32 {
			memory.WriteString(uint32(kept), text)
			return int32(must(firstByte.Call(ctx, kept, uint64(len(text))))[0])
		},
	}
	const calls = 10000
	best := map[string]float64{}
	for range 100 {
		for name, call := range ways {
			start := time.Now()
			for range calls {
				if call("hello, world") != 116 {
					panic(name)
				}
			}
			if each := float64(time.Since(start)) / calls; best[name] == 0 || each < best[name] {
				best[name] = each
			}
		}
	}
	os.Stdout.Write(must(json.Marshal(best)))
}

type nothing struct{}

func (nothing) Call(context.Context, []uint64) {}
