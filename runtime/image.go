package runtime

// A value crosses between Go and wasm as its image: the bytes that it would have in memory.
// This file relates images to wasm values; encode.go and decode.go relate them to Go values.

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/abi/iface"
)

// loadWord reads the number in the first eight bytes of image, or in all if there are fewer.
func loadWord(image []byte) uint64 {
	var word [8]byte
	copy(word[:], image)
	return binary.LittleEndian.Uint64(word[:])
}

// storeWord writes the low bits of word, and clears the rest of an image of at most eight bytes.
func storeWord(image []byte, word uint64, bits int) {
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], extend(word, bits, false))
	copy(image, bytes[:])
}

// extend replaces what lies above the low bits of word.
func extend(word uint64, bits int, signed bool) uint64 {
	if signed {
		return uint64(int64(word<<(64-bits)) >> (64 - bits))
	}
	return word << (64 - bits) >> (64 - bits)
}

// copyBits copies n bits between images, to where all are zero.
func copyBits(dst []byte, dstBit int, src []byte, srcBit, n int) {
	for i := range n {
		to, from := dstBit+i, srcBit+i
		dst[to/8] |= src[from/8] >> (from % 8) & 1 << (to % 8)
	}
}

// appendParts appends the wasm values of a direct value, extended.
func appendParts(words []uint64, v iface.Value, image []byte) []uint64 {
	for _, p := range v.Parts {
		word := extend(loadWord(image[p.Offset:]), p.Type.Bits, p.Type.Kind == iface.Signed)
		if p.Type.Bits <= 32 {
			word = extend(word, 32, false)
		}
		words = append(words, word)
	}
	return words
}

// receive takes the wasm values of v from the front of words, and returns a copy of its image, narrowed.
func (in *Instance) receive(v iface.Value, words []uint64) (image []byte, rest []uint64, err error) {
	if v.IsIndirect() {
		image, err = in.bytesAt(uint32(words[0]), v.Type.Size)
		return slices.Clone(image), words[1:], err
	}
	image = make([]byte, v.Type.Size)
	for i, p := range v.Parts {
		storeWord(image[p.Offset:p.Offset+p.Type.Size], words[i], p.Type.Bits)
	}
	return image, words[len(v.Parts):], nil
}

// bytesAt returns a part of the memory, valid until that grows.
func (in *Instance) bytesAt(address uint32, size int64) ([]byte, error) {
	memory := in.Memory()
	if int64(address)+size > int64(len(memory)) {
		return nil, fmt.Errorf("the address %#x is outside the memory", address)
	}
	return memory[address:][:size], nil
}
