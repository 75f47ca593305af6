//go:build irwasm_small

package small

// Build says that the tag is set.
const Build = true
