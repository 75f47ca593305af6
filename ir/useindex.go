package ir

import "unsafe"

// indexIn returns the index of the element that u points at. Storing the index
// would make every use a quarter larger, and searching is quadratic on big phis.
func indexIn(uses []Use, u *Use) int {
	return int((uintptr(unsafe.Pointer(u)) - uintptr(unsafe.Pointer(&uses[0]))) / unsafe.Sizeof(*u))
}
