package js

// Names come from the module, so none reaches the output but as an identifier
// of our making or an escaped string.

import (
	"encoding/json"
	"strings"

	"github.com/irwasm/irwasm/abi/iface"
	"github.com/irwasm/irwasm/internal/lazy"
)

// reservedWords cannot name a parameter in a module.
const reservedWords = `arguments await break case catch class const continue debugger default delete do else enum
	eval export extends false finally for function if implements import in instanceof interface let new null package
	private protected public return static super switch this throw true try typeof undefined var void while with yield`

// reservedTypes cannot name a type, or are used by the declarations.
const reservedTypes = `any as asserts bigint boolean globalThis infer intrinsic is
	keyof never number object readonly string symbol type
	unique unknown load Array ArrayBufferView BufferSource Error ExitError Exports Function
	Imports Map Options Promise PromiseLike Record Response
	URL WebAssembly Uint8Array Int16Array Uint16Array Int32Array Uint32Array
	BigInt64Array BigUint64Array Float32Array Float64Array`

func namesBut(lists ...string) iface.Names {
	names := iface.Names{}
	for _, word := range strings.Fields(strings.Join(lists, " ")) {
		names[word] = 1
	}
	return names
}

var identifierText = lazy.Regexp(`^[A-Za-z_]\w*$`)

// identifier returns an identifier that is much like name, or else fallback.
func identifier(name, fallback string) string {
	name = strings.Join(wordText().FindAllString(name, -1), "_")
	if !identifierText().MatchString(name) {
		return fallback + name
	}
	return name
}

// quote returns a string literal that is also safe inside an HTML script.
func quote(s string) string {
	text, _ := json.Marshal(s) // a string always has a form
	return string(text)
}

// typeKey spells a property's name in a type, where a bare "new" would declare a constructor.
func typeKey(name string) string {
	if identifierText().MatchString(name) && name != "new" {
		return name
	}
	return quote(name)
}

// key spells a property's name in an object literal, where only a computed __proto__ is a property.
func key(name string) string {
	if name == "__proto__" {
		return "[" + quote(name) + "]"
	}
	return typeKey(name)
}

// wasmExport spells the reading of one of the module's exports.
func wasmExport(name string) string {
	if identifierText().MatchString(name) {
		return "wasm." + name
	}
	return "wasm[" + quote(name) + "]"
}
