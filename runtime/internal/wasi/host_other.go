//go:build !unix

package wasi

import "time"

const openWithoutWaiting = 0

func readyRoom() int { return chunk }

// pollFiles cannot tell here, so it calls every file ready.
func pollFiles(watches []watch, _ time.Duration) error {
	for i := range watches {
		watches[i].ready = true
	}
	return nil
}
