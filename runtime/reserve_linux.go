package runtime

import "golang.org/x/sys/unix"

// noReserve lets a shared memory have a limit that is larger than the machine's own memory.
const noReserve = unix.MAP_NORESERVE
