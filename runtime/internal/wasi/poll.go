package wasi

import (
	"math"
	"slices"
	"time"
)

// The clocks. Those of CPU time, which come last, read the monotonic one.
const (
	realtimeClock = 0
	lastClock     = 3
)

// origin is when the monotonic clock was 0. Some programs take that reading for a failure.
var origin = time.Now().Add(-time.Millisecond)

func readClock(clock uint32) uint64 {
	if clock == realtimeClock {
		return uint64(time.Now().UnixNano())
	}
	return uint64(time.Since(origin))
}

func (s *System) clockTimeGet(clock uint32, _ uint64, result address) error {
	if clock > lastClock {
		return errInval
	}
	le.PutUint64(s.bytes(result, 8), readClock(clock))
	return nil
}

func (s *System) clockResGet(clock uint32, result address) error {
	if clock > lastClock {
		return errInval
	}
	le.PutUint64(s.bytes(result, 8), uint64(time.Microsecond)) // the coarsest among the hosts
	return nil
}

// The types of subscriptions and events, and their sizes.
const (
	onClock = iota
	onRead
	onWrite

	subscriptionSize = 48
	eventSize        = 32
)

// A subscription is due after a delay, or if it has a file, once that is ready.
type subscription struct {
	userData uint64
	kind     byte
	failure  errno
	delay    time.Duration
	file     int // one more than an index into the watches
}

func (s *System) pollOneoff(in, out address, count uint32, result address) error {
	if count == 0 || count > maxSubscriptions {
		return errInval
	}
	events, eventCount := s.bytes(out, eventSize*uint64(count)), s.bytes(result, 4)
	var (
		subscriptions []subscription
		watches       []watch
	)
	soonest := time.Duration(math.MaxInt64)
	for record := range slices.Chunk(s.bytes(in, subscriptionSize*uint64(count)), subscriptionSize) {
		sub := s.subscribe(record, &watches)
		subscriptions, soonest = append(subscriptions, sub), min(soonest, sub.delay)
	}
	for start := time.Now(); ; {
		if err := s.pause(watches, max(soonest-time.Since(start), 0)); err != nil {
			return err
		}
		n, elapsed := 0, time.Since(start)
		for _, sub := range subscriptions {
			if sub.delay <= elapsed || sub.file > 0 && watches[sub.file-1].ready {
				sub.putEvent(events[n*eventSize:][:eventSize], watches)
				n++
			}
		}
		if n > 0 {
			le.PutUint32(eventCount, uint32(n))
			return nil
		}
	}
}

func (s *System) subscribe(record []byte, watches *[]watch) subscription {
	const absolute = 1
	sub, id := subscription{userData: le.Uint64(record), kind: record[8]}, le.Uint32(record[16:])
	switch {
	case sub.kind > onWrite:
		panic(errInval)
	case sub.kind == onClock && id > lastClock:
		sub.failure = errInval
	case sub.kind == onClock:
		timeout := le.Uint64(record[24:])
		if le.Uint16(record[40:])&absolute != 0 {
			timeout -= min(timeout, readClock(id))
		}
		sub.delay = time.Duration(min(timeout, math.MaxInt64))
	case uint64(id) >= uint64(len(s.descriptors)) || s.descriptors[id] == nil:
		sub.failure = errBadF
	case s.descriptors[id].waits && s.descriptors[id].host != nil: // all else is ready at once
		*watches = append(*watches, watch{file: s.descriptors[id].host, write: sub.kind == onWrite})
		sub.delay, sub.file = math.MaxInt64, len(*watches)
	}
	return sub
}

func (sub subscription) putEvent(out []byte, watches []watch) {
	clear(out)
	le.PutUint64(out, sub.userData)
	le.PutUint16(out[8:], uint16(sub.failure))
	if out[10] = sub.kind; sub.kind != onClock && sub.failure == 0 {
		out[16] = 1 // the bytes that are available, which no host tells for all files
	}
	if sub.file > 0 && watches[sub.file-1].hungUp {
		out[24] = 1
	}
}

// pause waits for at most the duration, and not after a file is ready or the context is done.
func (s *System) pause(watches []watch, duration time.Duration) error {
	defer s.letOthersCall()()
	if len(watches) == 0 {
		closesBefore(s.ctx.Done(), time.After(duration))
	} else if err := pollFiles(watches, min(duration, pollInterval)); err != nil {
		return err
	}
	return s.ctx.Err()
}
