// This program uses the package that irwasm build --go makes of zlib.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"

	"app/zlib"
)

func main() {
	ctx := context.Background()
	lib := must(zlib.New(ctx, zlib.Config{}))
	defer lib.Close()
	text := bytes.Repeat([]byte("to be or not to be, "), 1000)

	packed := must(lib.Compress2(ctx, text, zlib.BestCompression))
	unpacked := must(lib.Uncompress(ctx, uint32(len(text)), packed))
	fmt.Printf("%d bytes in %d, with the checksum %x\n", len(text), len(packed), must(lib.Crc32(ctx, 0, unpacked)))

	// A stream takes and gives its data in pieces.
	stream := must(lib.InflateInit(ctx))
	defer stream.Close()
	check(stream.SetNextIn(packed))
	pieces, checksum := 0, uint32(0)
	for status := int32(0); status != zlib.StreamEnd; pieces++ {
		check(stream.SetAvailOut(4096))
		status = must(lib.Inflate(ctx, stream, zlib.NoFlush))
		checksum = must(lib.Crc32(ctx, checksum, must(stream.NextOut())))
	}
	fmt.Printf("%d bytes in %d pieces, with the checksum %x\n", must(stream.TotalOut()), pieces, checksum)

	inflate := func(data []byte, room uint32) error {
		stream := must(lib.InflateInit(ctx))
		defer stream.Close()
		check(errors.Join(stream.SetNextIn(data), stream.SetAvailOut(room)))
		_, err := lib.Inflate(ctx, stream, zlib.Finish)
		return err
	}
	if failed := (*zlib.StatusError)(nil); errors.As(inflate(text, 16), &failed) {
		fmt.Printf("%s (%d)\n", failed, failed.Code)
	}

	short, sizes := must(lib.Compress2(ctx, text[:20], 1)), map[uint32]bool{}
	for range 100_000 {
		check(inflate(short, 20))
		sizes[lib.Raw().Memory().Size()] = true
	}
	fmt.Printf("the memory grew %d times in 100000 rounds\n", len(sizes)-1)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
