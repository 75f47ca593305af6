//go:build unix && !linux

package runtime

const noReserve = 0
