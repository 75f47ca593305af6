package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/tetratelabs/wazero/sys"

	"app/hostile"
	"app/kinds"
	"app/list"
	"app/plain"
	"app/shelf"
)

var (
	ctx  = context.Background()
	long = strings.Repeat("é", 50000)
)

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

// is panics unless the values print as want.
func is(want string, values ...any) {
	if got := strings.TrimSpace(fmt.Sprintln(values...)); got != want {
		panic(fmt.Sprintf("got %q, want %q", got, want))
	}
}

// last returns the error of a call.
func last(results ...any) error {
	err, _ := results[len(results)-1].(error)
	return err
}

func fails(want string, err error) {
	if err == nil || !strings.Contains(err.Error(), want) {
		panic(fmt.Sprintf("got the error %v, want %q", err, want))
	}
}

// tidy runs a test many times. It must leave no block of the library's, and none of the bindings'.
func tidy(t *testing.T, body func(lib *shelf.Library)) {
	lib, size := must(shelf.New(ctx, shelf.Config{})), uint32(0)
	defer lib.Close()
	for round := range 23 {
		body(lib)
		if is("0", must(lib.Blocks(ctx))); round > 2 && lib.Raw().Memory().Size() != size {
			t.Fatal("the memory grows")
		}
		size = lib.Raw().Memory().Size()
	}
}

func TestList(t *testing.T) {
	fails("Config.Emit is missing", last(list.New(ctx, list.Config{})))
	heard := ""
	lib := must(list.New(ctx, list.Config{Emit: func(text string) { heard = text }}))
	items, _, _ := lib.ListParse(ctx, "1234")
	ok(lib.ListMap(ctx, items, func(n int32) int32 { return 2 * n }))
	text := must(lib.ListPrint(ctx, items))
	ok(errors.Join(items.Close(), lib.FirstWord(ctx)))
	is("one 2468 0", heard, text, must(lib.ListAlive(ctx)))
	none, at, err := lib.ListParse(ctx, "12x")
	is("true 2 <nil> <nil>", none == nil, at, err, none.Close())
}

func TestOwners(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		s, book := must(lib.Open(ctx, nil)), must(lib.BookNew(ctx, "Émile"))
		ok(errors.Join(lib.BookAnnotate(ctx, book, long), book.SetCover(shelf.Cloth)))
		var status *shelf.StatusError
		is("true 3 shelf_add: too fine", errors.As(lib.Add(ctx, s, book), &status), status.Code, status)
		ok(errors.Join(book.SetCover(shelf.Paper), book.SetRead(true), lib.Add(ctx, s, book)))
		ok(lib.Add(ctx, s, must(lib.BookNew(ctx, "second"))))
		first := must(lib.First(ctx, s))
		ok(first.Close())
		is("Émile true true 5", must(must(first.Next()).Title()), must(book.Note()) == long, must(book.Read()), must(book.Stars()))
		is("10", must(lib.CountBooks(ctx, []*shelf.Book{first, book})))
		fails("is borrowed", lib.BookFree(ctx, first))

		taken := must(lib.Take(ctx, s))
		is("true", errors.Is(last(first.Title()), shelf.ErrClosed))
		ok(errors.Join(lib.BookFree(ctx, taken), taken.Close()))
		fails("book_free: book is used after being closed", lib.BookFree(ctx, taken))

		cursor, kept := must(lib.CursorNew(ctx, s)), must(lib.First(ctx, s))
		is("true", must(lib.CursorMore(ctx, cursor)))
		ok(s.Close())
		fails("closed", last(lib.CursorMore(ctx, cursor)))
		fails("closed", last(kept.Title()))
	})
}

func TestPartsThatLeaveTheirWhole(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		s := must(lib.Open(ctx, nil))
		for _, title := range []string{"a", "b"} {
			book := must(lib.BookNew(ctx, title))
			ok(errors.Join(lib.BookAnnotate(ctx, book, long), lib.Add(ctx, s, book)))
		}
		cursor, burnt := must(lib.CursorNew(ctx, s)), must(lib.First(ctx, s))
		ok(lib.CursorBurn(ctx, cursor))
		fails("closed", last(burnt.Title()))
		ok(lib.Add(ctx, s, must(lib.Take(ctx, s))))
		taken := must(lib.Take(ctx, s))
		defer taken.Close()
		ok(s.Close())
		must(lib.Doubled(ctx, make([]byte, len(long)/2))) // which would reuse the note's block
		is("true", must(taken.Note()) == long)
	})
}

func TestWhatCFreesWhenItFailsIsNotFreedAgain(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		s, book, fine := must(lib.Open(ctx, nil)), must(lib.BookLoad(ctx, "ab")), must(lib.BookOrMark(ctx, 0))
		ok(errors.Join(fine.SetCover(shelf.Cloth), lib.Steal(ctx, s, book)))
		fails("status 1", last(lib.BookLoad(ctx, "a")))
		fails("status 1", last(lib.Spell(ctx, 1)))
		fails("status", last(lib.BookOrMark(ctx, 1)))
		fails("status 1", lib.Steal(ctx, s, fine))
		fails("closed", last(fine.Title()))
		is("ab word", must(book.Title()), must(lib.Spell(ctx, 0)))
		ok(errors.Join(fine.Close(), s.Close()))
	})
}

func TestWrongHandles(t *testing.T) {
	lib, other := must(shelf.New(ctx, shelf.Config{})), must(shelf.New(ctx, shelf.Config{}))
	book := must(lib.BookNew(ctx, "a"))
	fails("shelf is nil", last(lib.First(ctx, nil)))
	fails("nil", last(new(shelf.Book).Title()))
	fails("another instance", other.BookFree(ctx, book))
	is("false", reflect.TypeOf(book).ConvertibleTo(reflect.TypeFor[*shelf.Shelf]()))
	canceled, cancel := context.WithCancel(ctx)
	cancel()
	fails("canceled", lib.BookFree(canceled, book))
	ok(errors.Join(lib.Close(), book.Close()))
	fails("closed", last(book.Title()))
}

func TestStatuses(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		fails("shelf_open: no name", last(lib.Open(ctx, new(string))))
		fails("book_new: status 0", last(lib.BookNew(ctx, "")))
		fails("has a NUL", last(lib.BookNew(ctx, "a\x00b")))
		is("0 1", must(lib.Explain(ctx, 0)), must(lib.Explain(ctx, 1)))
		fails("explain: because", last(lib.Explain(ctx, 2)))
		fails("status 0", last(lib.PumpStart(ctx, true)))
	})
}

func TestBuffers(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		is("3.5", must(lib.Total(ctx, []float64{1, 2.5})))
		fails("255 elements", last(lib.Total(ctx, make([]float64, 256))))
		sums := []int16{1, 2}
		ok(lib.AddTo(ctx, sums, []int16{10, -20}))
		fails("not 1", lib.AddTo(ctx, sums, []int16{1}))
		is("[11 -18] [1 2 1 2] [] [3 3]", sums, must(lib.Doubled(ctx, []byte{1, 2})), must(lib.Doubled(ctx, nil)), must(lib.DoubledIn(ctx, 9, []byte{3})))
		is("true", string(must(lib.Doubled(ctx, []byte(long)))) == long+long)
		fails("status -1", last(lib.DoubledIn(ctx, 1, []byte{3})))
		fails("elements", last(lib.DoubledIn(ctx, 1<<32-1, []byte{3})))
		fails("elements", last(lib.Greet(ctx, -1)))
		count, text, err := lib.Greet(ctx, 3)
		is("3 hel <nil> [4 5]", count, text, err, must(lib.Digest(ctx, []byte{4, 5})))
		fails("not 1", last(lib.Digest(ctx, []byte{4})))
		book := must(lib.BookNew(ctx, "hi"))
		defer book.Close()
		is("[104 105] \x00\x00\x00 hel-", must(lib.TitleBytes(ctx, book)), must(lib.Repeat(ctx, 0, 3)), must(lib.Join(ctx, []*string{&text, nil})))
		is("1 1.0 2 1.5", must(lib.Versioned(ctx, nil)), shelf.Version, shelf.KeySize, shelf.Ratio)
	})
}

func TestStructs(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		p := shelf.Point{X: 1, Y: 2}
		ok(lib.PointMove(ctx, &p, &shelf.Point{X: 2, Y: 2}))
		fails("by is nil", lib.PointMove(ctx, &p, nil))
		mean, cover, err := lib.PointMean(ctx, []shelf.Point{p, {X: 1}})
		is("{2 2} true <nil>", mean, cover == shelf.Cloth, err)
		pump := must(lib.PumpStart(ctx, false))
		defer pump.Close()
		ok(errors.Join(pump.SetIn([]byte(long)), pump.SetIn([]byte{1, 2, 3}), pump.SetOutLeft(2), lib.PumpRun(ctx, pump)))
		is("[2 3] [3] 1 2", must(pump.Out()), must(pump.In()), must(pump.InLeft()), must(pump.TotalsMoved()))
		ok(errors.Join(pump.SetOutLeft(100000), lib.PumpRun(ctx, pump)))
		is("[4]", must(pump.Out()))
	})
}

func TestCallbacks(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		s, other := must(lib.Open(ctx, nil)), must(lib.Open(ctx, nil))
		defer s.Close()
		defer other.Close()
		var seen []any
		ok(lib.Watch(ctx, s, func(book *shelf.Book) { seen = append(seen, must(book.Title())) }))
		ok(lib.Watch(ctx, other, nil))
		for i, title := range []string{"one", "two", "three"} {
			ok(lib.Add(ctx, []*shelf.Shelf{s, s, other}[i], must(lib.BookNew(ctx, title))))
		}
		var lent *shelf.Book
		ok(lib.Each(ctx, s, func(book *shelf.Book, words []*string) error {
			lent = book
			return lib.Each(ctx, other, func(inner *shelf.Book, _ []*string) error {
				seen = append(seen, must(book.Title())+must(inner.Title()), *words[0], words[1])
				return nil
			})
		}))
		is("one two twothree a <nil> onethree a <nil>", seen...)
		fails("closed", last(lent.Title()))
		is("true", lib.Each(ctx, s, func(*shelf.Book, []*string) error { return io.EOF }) == io.EOF)
		fails("a call in progress", lib.Each(ctx, s, func(*shelf.Book, []*string) error { return s.Close() }))
		fails("a call in progress", lib.Each(ctx, s, func(*shelf.Book, []*string) error { return last(lib.Take(ctx, s)) }))
		fails("during a call", lib.Each(ctx, s, func(*shelf.Book, []*string) error { return lib.Close() }))

		ok(lib.RankBy(ctx, s, func(n int32) int32 { return n + 1 }))
		ok(lib.RankBy(ctx, other, func(n int32) int32 { return n + 2 }))
		is("2 3", must(lib.Rank(ctx, s, 1)), must(lib.Rank(ctx, other, 1)))
		ok(lib.RankBriefly(ctx, other, func(n int32) int32 { return n }))
		fails("only lent", last(lib.Rank(ctx, other, 1)))
		is("-54", must(lib.Apply(ctx, func(n int8) int8 {
			return int8(must(lib.Apply(ctx, func(k int8) int8 { return k }, 0))) * 2 * n
		}, 100)))
		fails("mine", last(lib.Apply(ctx, func(int8) int8 { panic("mine") }, 0)))
		is("307", must(lib.Pull(ctx, func(buffer []byte) (uint32, error) { return uint32(copy(buffer, "\a\a\a")), nil })))
	})
}

func TestWhatCWritesComesBack(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		p, numbers, points, words := shelf.Point{X: 1, Y: 2}, []int16{1, 2, 3}, []shelf.Point{{X: 1}}, []string{"a", "b", "c"}
		ok(errors.Join(lib.PointAdd(ctx, &p, &p, &shelf.Point{X: 2, Y: 2}), lib.Negate(ctx, numbers, numbers)))
		ok(errors.Join(lib.Negate(ctx, numbers[:1], numbers[1:2]), lib.PointsFlip(ctx, points), lib.SwapWords(ctx, words)))
		is("{3 4} [2 -2 -3] [{-1 0}] [b a new]", p, numbers, points, words)
		fails("overlaps", lib.Negate(ctx, numbers[1:], numbers[:2]))
		s, a, b := must(lib.Open(ctx, nil)), must(lib.BookNew(ctx, "a")), must(lib.BookNew(ctx, "b"))
		books := []*shelf.Book{a, b}
		ok(errors.Join(lib.SwapBooks(ctx, books), lib.Add(ctx, s, b), lib.Add(ctx, s, a)))
		_, listed, err := lib.List(ctx, s, 5)
		is("true 2 b <nil>", books[0] == b && books[1] == a, len(listed), must(listed[1].Title()), err)
		ok(s.Close())
		fails("closed", last(listed[0].Title()))

		is("14", must(lib.AskEntry(ctx, func(e *shelf.Entry) { e.Score = 10 })))
		fails("cannot have a string", last(lib.AskEntry(ctx, func(e *shelf.Entry) { e.Name = "other" })))
		is("9", must(lib.AskPoints(ctx, func(given []shelf.Point) { given[1].X = 9 })))
		ok(lib.AskWords(ctx, func(given []string) { words = given }))
		is("[a b]", words)
	})
}

func TestCodesHaveTheTypeOfTheResult(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		is("4294967294 18446744073709551614 <nil>", must(lib.SizeOrNot(ctx, -2)), must(lib.WideOrNot(ctx, -2)), lib.Troubled(ctx, 0))
		fails("status", last(lib.SizeOrNot(ctx, -1)))
		fails("status", last(lib.WideOrNot(ctx, -1)))
		fails("troubled: in a struct", lib.Troubled(ctx, 1))
	})
}

// A call either has the right result or is refused.
func TestGoroutinesThatShareALibrary(t *testing.T) {
	lib := must(shelf.New(ctx, shelf.Config{}))
	var group sync.WaitGroup
	for n := range int8(4) {
		group.Go(func() {
			word := strings.Repeat(fmt.Sprint(n), 40)
			for range 5000 {
				if got, err := lib.Join(ctx, []*string{&word, &word}); got != word+word && err != shelf.ErrBusy {
					t.Errorf("got %q and %v", got, err)
					return
				}
				got, err := lib.Apply(ctx, func(int8) int8 { runtime.Gosched(); return n }, 0)
				if got != 2*int32(n) && err != shelf.ErrBusy {
					t.Errorf("got %d and %v", got, err)
					return
				}
			}
		})
	}
	group.Wait()
	is("0 <nil>", must(lib.Blocks(ctx)), lib.Close())
}

func TestRawMemoryAndTraps(t *testing.T) {
	tidy(t, func(lib *shelf.Library) {
		raw := lib.Raw()
		text, slot := must(raw.NewString("é")), must(raw.Allocate(4))
		raw.Memory().WriteUint32Le(uint32(slot), uint32(text))
		is("é", must(raw.ReadString(must(lib.RawText(ctx, slot)))))
		ok(errors.Join(raw.Free(text), raw.Free(slot)))
		mark, book := must(lib.StackMark(ctx)), must(lib.BookNew(ctx, "a"))
		defer book.Close()
		fails("unreachable", lib.Crash(ctx, book, long))
		is("true true", must(lib.StackMark(ctx)) == mark, must(raw.AddressOf(book)) != 0)
	})
}

func TestValues(t *testing.T) {
	k := must(kinds.New(ctx, kinds.Config{
		System: kinds.System{Stdout: io.Discard},
		Mirror: func(p kinds.Point, label string, turns byte) kinds.Point {
			return kinds.Point{X: -p.X * float64(turns), Tag: int8(len(label))}
		},
		Small: func(n uint64) int8 { return int8(n >> 56) },
	}))
	is("255 -32768 true 18446744073709551614 -2", must(k.NextByte(ctx, 254)), must(k.Negate(ctx, -32768)), must(k.IsOdd(ctx, 3)),
		must(k.Twice(ctx, 1<<64-1)), must(k.Darken(ctx, kinds.Green)))
	is("{-400 5} -1 héllo 64", must(k.Ask(ctx, kinds.Point{X: 2})), must(k.AskSmall(ctx)), must(k.Greeting(ctx, true)), must(k.Square(ctx, [16]byte{7: 128}))[15])
	is("{0 -61 false 549755813888}", must(k.Step(ctx, kinds.Bits{Low: 7, Mid: -60, On: true, Wide: 1 << 38})))
	is("{é [{1.5 1} {0.5 0}] 0}", must(k.MoveShape(ctx, kinds.Shape{Name: "aé", At: [2]kinds.Point{{X: 1, Tag: 1}}, Id: 65535}, 0.5)))
	var exit *sys.ExitError
	is("true 3", errors.As(k.Quit(ctx, 3), &exit), exit.ExitCode())

	p := must(plain.New(ctx, plain.Config{}))
	is("-128 -1 -1", must(p.Low(ctx, 0x1280)), must(p.Mask(ctx, true)), must(p.Odd(ctx, 1<<40-1)))
}

func TestHostileNames(t *testing.T) {
	h := must(hostile.New(ctx, hostile.Config{ToString: func(n int32) int32 { return n + 1 }, Proto: func() int32 { return 8 }}))
	is("9 true", must(h.CallHost(ctx)), hostile.Text == "\"`*/</script>\n\u2028${x}%s")
}
