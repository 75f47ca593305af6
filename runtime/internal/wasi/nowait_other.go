//go:build !linux

package wasi

import "os"

func transferAtOnce(*os.File, []byte, bool) int { return 0 }
