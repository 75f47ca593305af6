// Package js writes JavaScript and TypeScript bindings for a WebAssembly module.
//
// The bindings are one ES module without dependencies, for browsers, workers, Node and bundlers:
//
//	import load from "./geo.js";
//	const geo = await load();
//	geo.shift({ x: 1.5, tag: 0 }, -3, true);
package js

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/abi/bind"
	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Bindings are the files that go beside a module.
type Bindings struct {
	// Script is the ES module, NAME.js.
	Script []byte
	// Declarations are its types, NAME.d.ts.
	Declarations []byte
}

// Generate returns the bindings of a linked module. By default they load it from fileName, in their own folder.
// A module that irwasm did not make has only numbers for parameters and results.
func Generate(module []byte, fileName string) (*Bindings, error) {
	return generate(module, nil, fileName)
}

func generate(module []byte, lib *bind.Library, fileName string) (*Bindings, error) {
	m, err := bindings.Read(module)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", fileName, err)
	}
	if !m.Exported("memory", wasm.ExternMemory) {
		return nil, errors.New(fileName + ": bindings need the module to export its memory")
	}
	g := &generator{
		Module: m, lib: lib, hasStack: m.Exported(wasm.StackPointerName, wasm.ExternGlobal),
		used: map[string]bool{}, constantNames: iface.Names{}, constantOf: map[string]string{},
		converters: map[*iface.Type]string{},
		typeNames:  namesBut(reservedWords, reservedTypes), declared: map[string]string{},
		spellings: map[spellingKey]string{},
	}
	g.hasThreads = slices.ContainsFunc(m.Outline.Imports, isSpawn) && m.Exported(wasm.ThreadStartName, wasm.ExternFunc)
	if lib != nil {
		g.declareLibrary()
	}
	imports, exports := g.imports(), g.exports()
	for _, t := range m.Enums {
		g.spell(t, fromWasm)
	}
	return &Bindings{[]byte(g.script(fileName, imports, exports)), []byte(g.declarations(imports, exports))}, nil
}

func isSpawn(e wasm.Extern) bool { return e.Module == wasm.SpawnModule && e.Name == wasm.SpawnName }

type generator struct {
	*bindings.Module
	hasStack, hasWASI bool
	hasThreads        bool
	hasImports        bool // that the user must supply

	used          map[string]bool // the declarations of the support code
	setup         []string        // statements that come before the instance is made
	constants     strings.Builder
	constantNames iface.Names
	constantOf    map[string]string // by value
	converters    map[*iface.Type]string

	typeText  strings.Builder
	typeNames iface.Names
	declared  map[string]string // by wished-for name and content
	spellings map[spellingKey]string

	// These are set if there is a bind file.
	lib        *bind.Library
	calls      map[[2]string]*bind.Call // by module and name
	classes    map[*bind.Handle]class
	registries map[*bind.Call]string
}

// An object is the members of an object literal, and of its type.
type object struct{ values, types []string }

func (o *object) add(value, typ string) {
	if o.values = append(o.values, value); typ != "" {
		o.types = append(o.types, typ)
	}
}

func braces(members []string, end string) string {
	if len(members) == 0 {
		return "{}"
	}
	return "{\n" + strings.Join(indent(members...), end+"\n") + end + "\n}"
}

func (o *object) literal() string { return braces(o.values, ",") }
func (o *object) typ() string     { return braces(o.types, ";") }

// rawTypes spells what the bindings pass on as it is.
var rawTypes = map[wasm.ExternKind]string{
	wasm.ExternFunc: "(...args: never[]) => unknown", wasm.ExternTable: "WebAssembly.Table",
	wasm.ExternMemory: "WebAssembly.Memory", wasm.ExternGlobal: "WebAssembly.Global", wasm.ExternTag: "object",
}

func (g *generator) exports() *object {
	// An object with a method "then" would be taken for a promise.
	exports, names, functions := &object{}, iface.Names{"then": 1}, map[string]*iface.Func{}
	for _, f := range g.Exports {
		functions[f.Symbol()], names[f.Name] = f, 1
	}
	for _, e := range g.Outline.Exports {
		if names[e.Name] = 1; g.lib.Hides(e.Name) { // which leaves "free" to "list_free"
			delete(names, e.Name)
		}
	}
	for _, e := range g.Outline.Exports {
		name, f := e.Name, functions[e.Name]
		if f != nil {
			name = f.Name
		}
		call := g.calls[[2]string{"", name}]
		if call != nil && g.lib.Short(name) != name {
			name = names.Unique(g.lib.Short(name), "_")
		} else if name == "then" {
			name = names.Unique("then_", "")
		}
		switch {
		case bindings.IsInternal(name), f == nil && e.Kind == wasm.ExternFunc && g.Canonical:
		case f != nil && g.lib != nil && call == nil: // only the rules call it
		case f == nil:
			exports.add(key(name)+": "+wasmExport(e.Name), "readonly "+typeKey(name)+": "+rawTypes[e.Kind])
		case name == bindings.CommandEntry && len(f.Params) == 0:
			system := "null"
			if g.hasWASI {
				system = "system"
			}
			run := "() => " + g.invoke("runCommand", "wasm", system)
			if g.hasThreads {
				run = "() => threads.run(" + run + ")"
			}
			exports.add(name+": "+run,
				"/** Runs the program, once, and returns its exit status. */\n"+name+"(): number")
		case call != nil:
			params, result := g.boundSignature(call)
			exports.add(g.boundExport(name, call), typeKey(name)+params+": "+result)
		default:
			exports.add(g.exportMethod(name, f), typeKey(name)+g.signature(f, arguments, fromWasm))
		}
	}
	if g.hasThreads {
		name := names.Unique("stopThreads", "_")
		exports.add(name+": () => threads.stop()",
			"/** Ends all threads, and frees their workers. */\n"+name+"(): void")
	}
	if g.lib != nil {
		name := names.Unique("raw", "_")
		exports.add(name+": "+g.invoke("rawHelpers", "m"), "readonly "+name+": Raw")
	}
	return exports
}

func (g *generator) imports() *object {
	var order []string
	modules, functions, done := map[string]*object{}, map[[2]string]*iface.Func{}, map[[2]string]bool{}
	for _, f := range g.Imports {
		functions[[2]string{f.Module, f.Name}] = f
	}
	for _, e := range g.Outline.Imports {
		if modules[e.Module] == nil {
			modules[e.Module], order = &object{}, append(order, e.Module)
		}
		if name := [2]string{e.Module, e.Name}; !done[name] {
			done[name] = true
			modules[e.Module].add(g.importMember(e, functions[name]))
		}
	}
	imports := &object{}
	for _, name := range order {
		switch module := modules[name]; {
		case name == iface.WASIModule:
			g.hasWASI = true
			imports.add(name+": system.imports("+module.literal()+")", "")
		case len(module.types) == 0:
			imports.add(key(name)+": "+module.literal(), "")
		default:
			g.hasImports = true
			imports.add(key(name)+": "+module.literal(), typeKey(name)+": "+module.typ())
		}
	}
	return imports
}

func (g *generator) importMember(e wasm.Extern, f *iface.Func) (value, typ string) {
	call := g.calls[[2]string{e.Module, e.Name}]
	switch {
	case call != nil && e.Module == iface.CallbackModule:
		return g.boundImport(call, ""), ""
	case g.hasThreads && isSpawn(e):
		return key(e.Name) + ": (argument) => threads.spawn(argument)", ""
	case e.Module == iface.WASIModule && isWASI(e.Name):
		return g.use(e.Name), ""
	case e.Module == iface.WASIModule:
		return key(e.Name) + ": null", ""
	case e.Kind == wasm.ExternMemory:
		limits := fmt.Sprintf("initial: %d", e.Limits.Min)
		if e.Limits.HasMax {
			limits += fmt.Sprintf(", maximum: %d", e.Limits.Max)
		}
		if e.Limits.Shared {
			limits += ", shared: true"
		}
		return key(e.Name) + ": options.memory ?? new WebAssembly.Memory({ " + limits + " })", ""
	case f == nil:
		return key(e.Name) + ": " + g.invoke("provided", "options.imports", quote(e.Module), quote(e.Name)),
			typeKey(e.Name) + ": " + rawTypes[e.Kind]
	}
	function := g.constantNames.Unique("$"+identifier(e.Name, "import")+"$", "")
	g.setup = append(g.setup, "const "+function+" = "+
		g.invoke("providedFunction", "options.imports", quote(e.Module), quote(e.Name))+";")
	if call != nil {
		params, result := g.boundSignature(call)
		return g.boundImport(call, function), typeKey(e.Name) + params + ": " + result
	}
	return g.importMethod(f, function), typeKey(e.Name) + g.signature(f, fromWasm, reply)
}

const header = "// Generated by irwasm. Do not edit.\n"

func (g *generator) script(fileName string, imports, exports *object) string {
	machine := "Machine"
	if g.lib != nil {
		machine = "Library"
	}
	body := []string{"const m = new " + g.use(machine) + "();"}
	if g.hasWASI {
		body = append(body, "const system = new "+g.use("System")+"(m, options);")
	}
	maker := "WebAssembly"
	if g.hasThreads {
		maker, body = "threads", append(body, "const threads = new "+g.use("Threads")+"(options);")
	}
	location := "new URL(" + quote("./"+url.PathEscape(fileName)) + ", import.meta.url)"
	body = append(append(body, g.setup...),
		"const module = await "+g.invoke("compile", "options.wasm ?? "+location)+";",
		"const { exports: wasm } = await "+maker+".instantiate(module, "+imports.literal()+");",
		"m.attach(wasm);")
	if g.hasWASI {
		body = append(body, "options.wasi?.initialize({ exports: { memory: wasm.memory } });")
	}
	if g.Exported(bindings.ReactorEntry, wasm.ExternFunc) {
		body = append(body, "wasm."+bindings.ReactorEntry+"();")
	}
	if g.lib != nil {
		body = append(body, "m.start();")
	}
	body = append(body, "return "+exports.literal()+";")
	text := header + "\nexport default async function load(options = {}) {\n" +
		strings.Join(indent(body...), "\n") + "\n}\n"
	if g.used["ExitError"] {
		text += "\nexport { ExitError };\n"
	}
	// The constants come last, since they need the support code.
	return text + g.supportText() + "\n" + g.constants.String()
}

const (
	sourceOption = `/** The module, or where to get it. By default it lies beside this file. */
wasm?: string | URL | BufferSource | Uint8Array | WebAssembly.Module | Response | PromiseLike<Response>`
	memoryOption = `/** The memory to import. By default it is a new one. */
memory?: WebAssembly.Memory`
	threadsOption = `/**
 * How many threads the program can start at a time: by default one for each processor, and at least 8.
 * A page must be served with "Cross-Origin-Opener-Policy: same-origin"
 * and "Cross-Origin-Embedder-Policy: require-corp".
 */
threads?: number`
	wasiOptions = `/** The command line, starting with the program's name. */
args?: readonly string[];
env?: Record<string, string>;
stdin?: string | Uint8Array;
/** Takes the text as it is written. By default that goes to the console. */
stdout?: (text: string) => void;
stderr?: (text: string) => void;
/** The files that the program sees and changes, by paths such as "data/in.txt". By default it has none. */
files?: Map<string, Uint8Array>;
/** A full WASI, which then serves instead of the six options above. */
wasi?: { wasiImport: object; initialize(instance: never): unknown }`
	exitError = `
/** Thrown by a call in which the program exits. */
export declare class ExitError extends Error {
  readonly status: number;
}
`
)

func (g *generator) declarations(imports, exports *object) string {
	text, options, optional := header+g.typeText.String(), []string{sourceOption}, "?"
	if g.lib != nil {
		text = header + disposable + g.typeText.String()
	}
	if g.hasImports {
		text += "\nexport interface Imports " + imports.typ() + "\n"
		options, optional = append(options, "imports: Imports"), ""
	}
	for _, e := range g.Outline.Imports {
		if e.Kind == wasm.ExternMemory {
			options = append(options, memoryOption)
		}
	}
	if g.hasThreads {
		options = append(options, threadsOption)
	}
	if g.hasWASI {
		options = append(options, wasiOptions)
	}
	if g.used["ExitError"] {
		text += exitError
	}
	return text + "\nexport interface Exports " + exports.typ() + "\n\nexport interface Options " +
		braces(options, ";") +
		"\n\nexport default function load(options" + optional + ": Options): Promise<Exports>;\n"
}
