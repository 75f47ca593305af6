//go:build !irwasm_small

// Package small tells whether the build tag irwasm_small is set. The playground, which takes only
// text, sets it to leave the readers of bitcode and DWARF, and the demangler, out of its download.
package small

// Build says that the tag is set.
const Build = false
