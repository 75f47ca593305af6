package refine

import "testing"

func BenchmarkSeed(b *testing.B) {
	for seed := uint64(1); b.Loop(); seed++ {
		if _, err := Seed(seed); err != nil {
			b.Fatal(err)
		}
	}
}
