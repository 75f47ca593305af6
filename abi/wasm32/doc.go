// Package wasm32 defines how signatures are passed on wasm32, and rewrites IR
// so that the code generator need not know.
//
// Every function that other code can reach follows the Basic C ABI, as LLVM 22
// implements it. [AdaptCalls] and [AddMainEntry] run before optimization, while
// symbols are resolved; [Lower] runs after it; [Describe] explains the outcome.
// docs/abi.md and docs/attributes.md have the rules.
package wasm32
