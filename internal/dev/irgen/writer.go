package irgen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// A writer builds the text of one function.
type writer struct {
	r           *rand.Rand
	entry, body strings.Builder // the entry has the allocas
	names       int
	style
}

func (w *writer) oneIn(n int) bool { return w.r.IntN(n) == 0 }

// maybe returns the word or, as often, nothing.
func (w *writer) maybe(word string) string { return pick(w.r, word, "") }

func (w *writer) fresh(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *writer) do(format string, args ...any) { fmt.Fprintf(&w.body, "  "+format+"\n", args...) }

func (w *writer) let(format string, args ...any) string {
	name := w.fresh("%v")
	w.do("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (w *writer) alloca(t string) string {
	name := w.fresh("%a")
	fmt.Fprintf(&w.entry, "  %s = alloca %s, align 8\n", name, t)
	return name
}

func (w *writer) label(name string) { fmt.Fprintf(&w.body, "%s:\n", name) }

func (w *writer) jump(to string) { w.do("br label %%%s", to) }

func (w *writer) branch(cond, yes, no string) {
	hint := ""
	if w.oneIn(5) {
		hint = fmt.Sprintf(`, !prof !{!"branch_weights", %s}`, pick(w.r, "i32 1, i32 2000", "i32 2000, i32 1"))
	}
	w.do("br i1 %s, label %%%s, label %%%s%s", cond, yes, no, hint)
}

// guarded makes a call of an i32 function an invoke. If that unwinds, caught gets the exception and must end the block.
func (w *writer) guarded(call string, caught func(exception string)) string {
	pad, normal := w.fresh("pad"), w.fresh("normal")
	result := w.let("invoke %s to label %%%s unwind label %%%s", call, normal, pad)
	w.label(pad)
	caught(w.let("landingpad {ptr, i32} catch ptr null"))
	w.label(normal)
	return result
}

// attributes returns each of the words one time in n.
func (w *writer) attributes(n int, words ...string) string {
	var chosen []string
	for _, word := range words {
		if w.oneIn(n) {
			chosen = append(chosen, pick(w.r, strings.Split(word, "|")...))
		}
	}
	return strings.Join(chosen, " ")
}

// mix folds an i32 into the checksum that total points at.
func (w *writer) mix(total, x string) {
	product := w.let("mul i32 %s, 16777619", w.let("load i32, ptr %s", total))
	sum := w.let("add i32 %s, %s", product, x)
	w.do("store i32 %s, ptr %s", w.let("call i32 @llvm.fshl.i32(i32 %s, i32 %[1]s, i32 7)", sum), total)
}

func (w *writer) finish(header string) string {
	return fmt.Sprintf("define %s {\n%s%s}\n", header, &w.entry, &w.body)
}

// randomWords returns an initializer for an array of n i32.
func randomWords(r *rand.Rand, n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = fmt.Sprint("i32 ", int32(r.Uint32())>>r.IntN(32))
	}
	return fmt.Sprintf("[%d x i32] [%s]", n, strings.Join(words, ", "))
}
