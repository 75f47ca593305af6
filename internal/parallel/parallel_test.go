package parallel

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
)

func TestLargePiecesDoNotHideAnEarlierError(t *testing.T) {
	for workers := 1; workers <= 4; workers++ {
		var ran [1000]atomic.Int32
		size := func(i int) int { return 1 + i/990*1000 }
		err := Pool{Workers: workers}.EachBySize(len(ran), size, func(_, i int) error {
			if ran[i].Add(1); i == 500 || i == 995 {
				return fmt.Errorf("piece %d", i)
			}
			return nil
		})
		if err == nil || err.Error() != "piece 500" {
			t.Errorf("%d workers: got %v", workers, err)
		}
		for i := range 501 {
			if n := ran[i].Load(); n != 1 {
				t.Fatalf("%d workers: piece %d ran %d times", workers, i, n)
			}
		}
	}
}

func TestSpansCoverEveryPiece(t *testing.T) {
	for _, n := range []int{0, 1, spanLength, 3*spanLength + 1} {
		lengths := make([]int, Spans(n))
		Pool{Workers: 3}.EachSpan(n, func(span, first, end int) { lengths[span] += end - first })
		for _, length := range lengths {
			n -= length
		}
		if n != 0 {
			t.Errorf("spans %v miss %d pieces", lengths, n)
		}
	}
}

// Half of what the tasks wait for is not in the plan.
func TestQueueRunsEachTaskOnceAfterThoseThatItAwaits(t *testing.T) {
	const n = 300
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		var costs [n]int
		var needs [n][]int
		for i := 1; i < n; i++ {
			costs[i] = random.IntN(100)
			for range random.IntN(3) {
				needs[i] = append(needs[i], random.IntN(i))
			}
		}
		var runs [n]int
		var q *Queue
		q = NewQueue(n, func(i int) {
			for _, other := range needs[i] {
				if q.Await(other); runs[other] != 1 {
					t.Errorf("seed %d: task %d came before %d", seed, i, other)
				}
			}
			runs[i]++
		})
		q.Plan(func(i int) int { return costs[i] }, func(i int, need func(int)) {
			for _, other := range needs[i][:len(needs[i])/2] {
				need(other)
			}
		})
		err := Pool{Workers: 1 + int(seed%4)}.Each(n, func(_, _ int) error {
			q.RunNext()
			return nil
		})
		for i, count := range runs {
			if err != nil || count != 1 {
				t.Fatalf("seed %d: task %d ran %d times; error %v", seed, i, count, err)
			}
		}
	}
}
