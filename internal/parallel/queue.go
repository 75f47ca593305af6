package parallel

import (
	"container/heap"
	"sync"
)

// A Queue runs numbered tasks, each of which may wait for any with a lower number.
// It starts them in order, unless it has a plan.
type Queue struct {
	run   func(task int)
	tasks []task

	mu      sync.Mutex
	changed sync.Cond   // a task has ended
	lowest  int         // all below it have started
	ready   *readyTasks // nil without a plan
}

type task struct {
	number   int
	done     bool
	started  bool
	missing  int32 // how many of the tasks that it is known to need are not done
	neededBy []int32
	urgency  int // the cost of the longest chain of tasks that it begins
}

// NewQueue returns a queue of n tasks.
func NewQueue(n int, run func(task int)) *Queue {
	q := &Queue{run: run, tasks: make([]task, n)}
	q.changed.L = &q.mu
	return q
}

// Plan tells the queue about how long each task takes, and which lower ones it is likely to wait for.
// A task then starts once those are done, and the one that begins the longest chain goes first.
func (q *Queue) Plan(cost func(task int) int, eachNeed func(task int, needs func(other int))) {
	q.ready = new(readyTasks)
	var i int
	needs := func(other int) {
		if other < i {
			t, o := &q.tasks[i], &q.tasks[other]
			t.missing, o.neededBy, o.urgency = t.missing+1, append(o.neededBy, int32(i)), max(o.urgency, t.urgency)
		}
	}
	for i = len(q.tasks) - 1; i >= 0; i-- {
		q.tasks[i].number = i
		q.tasks[i].urgency += cost(i)
		if eachNeed(i, needs); q.tasks[i].missing == 0 {
			q.ready.Push(&q.tasks[i])
		}
	}
	heap.Init(q.ready)
}

// RunNext runs one task, unless all have started.
func (q *Queue) RunNext() {
	if i := q.claimNext(); i < len(q.tasks) {
		q.perform(i)
	}
}

func (q *Queue) claimNext() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.ready != nil && q.lowest < len(q.tasks) {
		if q.ready.Len() == 0 {
			q.changed.Wait()
		} else if t := heap.Pop(q.ready).(*task); !t.started {
			return q.claim(t.number)
		}
	}
	if q.lowest < len(q.tasks) {
		return q.claim(q.lowest)
	}
	return len(q.tasks)
}

func (q *Queue) claim(i int) int {
	q.tasks[i].started = true
	for q.lowest < len(q.tasks) && q.tasks[q.lowest].started {
		q.lowest++
	}
	return i
}

// perform ends the task even if it panics, or others would wait for ever.
func (q *Queue) perform(i int) {
	defer func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.tasks[i].done = true
		for _, k := range q.tasks[i].neededBy {
			t := &q.tasks[k]
			if t.missing--; t.missing == 0 {
				heap.Push(q.ready, t)
			}
		}
		q.changed.Broadcast()
	}()
	q.run(i)
}

// Await returns once a task has ended. If the plan did not foresee the need, every worker may be waiting.
// So the caller runs the lowest tasks itself, which can only need ones that have started.
func (q *Queue) Await(task int) {
	q.mu.Lock()
	for !q.tasks[task].done {
		if q.tasks[task].started {
			q.changed.Wait()
			continue
		}
		i := q.claim(q.lowest)
		q.mu.Unlock()
		q.perform(i)
		q.mu.Lock()
	}
	q.mu.Unlock()
}

// readyTasks is a heap with the most urgent task on top.
type readyTasks []*task

func (r *readyTasks) Len() int           { return len(*r) }
func (r *readyTasks) Less(i, k int) bool { return (*r)[i].urgency > (*r)[k].urgency }
func (r *readyTasks) Swap(i, k int)      { (*r)[i], (*r)[k] = (*r)[k], (*r)[i] }
func (r *readyTasks) Push(t any)         { *r = append(*r, t.(*task)) }

func (r *readyTasks) Pop() any {
	top := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return top
}
