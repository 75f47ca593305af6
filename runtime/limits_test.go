package runtime_test

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"io"
	"io/fs"
	"os"
	"os/exec"
	goruntime "runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/runtime"
)

//go:generate wasm-as --all-features --disable-gc testdata/greedy.wat -o testdata/greedy.wasm
//go:generate wat2wasm testdata/start.wat -o testdata/start.wasm
//go:generate wat2wasm testdata/lingers.wat -o testdata/lingers.wasm

var (
	//go:embed testdata/greedy.wasm
	greedyWasm []byte
	//go:embed testdata/start.wasm
	startWasm []byte
	//go:embed testdata/lingers.wasm
	lingersWasm []byte

	instances = flag.Int("instances", 320, "how many instances TestNothingIsLeftBehind makes")
)

func withBack(back any) runtime.Config { return runtime.Config{Imports: map[string]any{"back": back}} }

func wantOverflow(t *testing.T, err error) {
	t.Helper()
	if trap := (*runtime.Trap)(nil); !errors.As(err, &trap) || trap.Reason != runtime.StackOverflow {
		t.Errorf("got %v, want a stack overflow", err)
	}
}

// If one of these were not stopped, or only after 16,384 slow turns, the test would run out of time.
func TestTimeLimitStopsAllCode(t *testing.T) {
	limits := runtime.Limits{Time: 10 * time.Millisecond}
	m := compile(t, greedyWasm, limits)
	for _, name := range []string{"tail", "indirect", "tree", "switch", "fill", "random", "catch", "import"} {
		_, err := instantiate(t, m, withBack(func() { time.Sleep(time.Second / 10) })).Call(name)
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, err := compile(t, startWasm, limits).Instantiate(t.Context(), runtime.Config{})
	wantError(t, err, "timed out")
}

// The collections would wait for ever for a loop that never left its machine code.
func TestGuestWithoutLimitsLetsGoCollect(t *testing.T) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	ctx, cancel := context.WithCancel(t.Context())
	in, err := compile(t, libraryWasm, runtime.Limits{}).Instantiate(ctx, runtime.Config{})
	check(t, err)
	time.AfterFunc(10*time.Millisecond, func() { goruntime.GC(); cancel() })
	if _, err := in.Call("spin"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestUnchecked(t *testing.T) {
	in := instantiate(t, compile(t, libraryWasm, runtime.Limits{Unchecked: true}), runtime.Config{})
	wantResult(t, in, int32(7), "countdown", 100_000)
	_, err := runtime.Compile(t.Context(), libraryWasm, runtime.Limits{Unchecked: true, Time: time.Second})
	wantError(t, err, "cannot be held to a limit")
}

func TestMemoryLimitBoundsTheEngine(t *testing.T) {
	limited, unlimited := compile(t, greedyWasm, runtime.Limits{Memory: 16 << 20}), compile(t, greedyWasm, runtime.Limits{})
	config := withBack(func() {})
	wantResult(t, instantiate(t, unlimited, config), nil, "deep", 500_000)
	for name, depths := range map[string][2]int{"deep": {50_000, 500_000}, "handlers": {100, 5000}} {
		in := instantiate(t, limited, config)
		wantResult(t, in, nil, name, depths[0])
		_, err := in.Call(name, depths[1])
		wantOverflow(t, err)
	}
	in := instantiate(t, limited, config)
	wantResult(t, in, int32(1), "table", 1000)
	wantResult(t, in, int32(-1), "table", 2_000_000)
}

func TestGrowingCopiesLittle(t *testing.T) {
	const limit = 64 << 20
	in := instantiate(t, compile(t, libraryWasm, runtime.Limits{Memory: limit}), runtime.Config{})
	copy(in.Memory(), "kept")
	var before, after goruntime.MemStats
	goruntime.ReadMemStats(&before)
	for pages := int32(2); pages < limit>>16; pages += 73 {
		wantResult(t, in, pages, "grow", 73)
	}
	goruntime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > limit*5/4 {
		t.Errorf("growing to %d bytes allocated %d", limit, used)
	}
	memory := in.Memory()
	check(t, in.Close())
	if len(memory) != limit || string(memory[:4]) != "kept" {
		t.Errorf("after Close, the memory has %d bytes and starts with %q", len(memory), memory[:4])
	}
}

func TestEndOfNestedCallEndsAll(t *testing.T) {
	m := compile(t, greedyWasm, runtime.Limits{})
	for want, back := range map[string]func(*runtime.Instance){
		"exit status 3":          func(in *runtime.Instance) { _, _ = in.Call("exit", 3) },
		"trap: stack overflow":   func(in *runtime.Instance) { _, _ = in.Call("nest") },
		"the instance has ended": func(in *runtime.Instance) { check(t, in.Close()) },
	} {
		in := instantiate(t, m, withBack(back))
		if _, err := in.Call("nest"); err == nil || err.Error() != want || in.Memory()[0] != 0 {
			t.Errorf("got %v and the mark %d; want %s, before the mark is set", err, in.Memory()[0], want)
		}
	}
	// The end of another instance is only an error.
	in := instantiate(t, m, withBack(func() error { return &runtime.ExitError{Status: 3} }))
	_, err := in.Call("nest")
	wantError(t, err, "import env.back: exit status 3")
	wantResult(t, in, nil, "deep", 1)
}

// residentBytes returns 0 where the system has no such file.
func residentBytes() int {
	text, _ := os.ReadFile("/proc/self/statm")
	fields := append(strings.Fields(string(text)), "0", "0")
	pages, _ := strconv.Atoi(fields[1])
	return pages * os.Getpagesize()
}

func TestNothingIsLeftBehind(t *testing.T) {
	m := compile(t, lingersWasm, runtime.Limits{Time: 5 * time.Millisecond, Memory: 64 << 20})
	silent, w, err := os.Pipe()
	check(t, err)
	defer silent.Close()
	defer w.Close()
	dir := t.TempDir()
	runAll := func(n int) {
		var group sync.WaitGroup
		for range 16 {
			group.Go(func() {
				for i := range n / 16 {
					config := runtime.Config{Args: make([]string, i%3), Dirs: []string{dir}, Stdin: silent}
					var err error
					if i%2 == 0 {
						err = m.Run(t.Context(), config)
					} else if in, failure := m.Instantiate(t.Context(), config); failure == nil {
						_, err = in.Call("_start")
						err = errors.Join(err, in.Close())
					}
					if !errors.Is(err, context.DeadlineExceeded) {
						t.Errorf("got %v, want a timeout", err)
					}
				}
			})
		}
		group.Wait()
	}
	type usage struct{ goroutines, files, heap, resident int }
	measure := func() usage {
		files, _ := os.ReadDir("/dev/fd") // before a finalizer can close any
		debug.FreeOSMemory()
		var stats goruntime.MemStats
		goruntime.ReadMemStats(&stats)
		return usage{goruntime.NumGoroutine(), len(files), int(stats.HeapAlloc), residentBytes()}
	}
	runAll(96)
	before := measure()
	runAll(*instances)
	after := measure()
	for tries := 0; after.goroutines > before.goroutines && tries < 100; tries++ { // some are just returning
		time.Sleep(10 * time.Millisecond)
		after.goroutines = goruntime.NumGoroutine()
	}
	t.Logf("before: %+v, after: %+v", before, after)
	if after.goroutines > before.goroutines || after.files > before.files ||
		after.heap > before.heap+1<<20 || after.resident > before.resident+100<<20 {
		t.Fail()
	}
}

func compileC(t *testing.T, path string) *runtime.Module {
	testenv.File(t, "/usr/lib/wasm32-wasi/libc.a")
	binary, err := exec.Command(testenv.Tool(t, "clang-22"), "--target=wasm32-wasi", "-g", "--no-wasm-opt", path, "-o", "-").Output()
	check(t, err)
	return compile(t, binary, runtime.Limits{})
}

// The outcomes are those of POSIX on Linux, but for what docs/security.md lists.
func TestFilesLinksAndPolling(t *testing.T) {
	if goruntime.GOOS != "linux" {
		t.Skip("the errors differ among systems")
	}
	m := compileC(t, "testdata/files.c")
	want, err := os.ReadFile("testdata/files.txt")
	check(t, err)
	silent, w, err := os.Pipe()
	check(t, err)
	defer silent.Close()
	defer w.Close()
	for _, ctx := range []context.Context{context.Background(), t.Context()} {
		var stdout strings.Builder
		check(t, m.Run(ctx, runtime.Config{Dirs: []string{t.TempDir() + ":/box"}, Stdin: silent, Stdout: io.MultiWriter(&stdout)}))
		got := strings.Split(stdout.String(), "\n")
		for i, line := range strings.Split(string(want), "\n") {
			if i >= len(got) || got[i] != line {
				t.Fatalf("got %q, want %q", got[min(i, len(got)-1)], line)
			}
		}
	}
}

func TestFileSystemMount(t *testing.T) {
	var stdout strings.Builder
	files := map[string]fs.FS{"/data": fstest.MapFS{"note": {Data: []byte("a file")}}}
	check(t, compileC(t, "testdata/world.c").Run(t.Context(), runtime.Config{FS: files, Stdout: &stdout}))
	if !strings.HasSuffix(stdout.String(), " a file") {
		t.Errorf("got %q", &stdout)
	}
}

func TestMemoryLimitBoundsValues(t *testing.T) {
	source := irwasm.Bytes("a.ll", []byte(`define void @huge(ptr sret([100000000 x i16]) %p) { ret void }`))
	result, err := irwasm.Compile(t.Context(), irwasm.Options{NoEntry: true, ExportAll: true}, source)
	check(t, err)
	compile(t, result.Output, runtime.Limits{})
	_, err = runtime.Compile(t.Context(), result.Output, runtime.Limits{Memory: 16 << 20})
	wantError(t, err, "huge passes a value of 200000000 bytes")
}

func TestFuelIsNotTakenForAStackPointer(t *testing.T) {
	_, err := instantiate(t, compile(t, greedyWasm, runtime.Limits{}), withBack(func() {})).Call("stray", 16_000)
	wantError(t, err, runtime.OutOfBounds)
}
