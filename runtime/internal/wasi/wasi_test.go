package wasi

import (
	"context"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A guest makes calls as a program would.
type guest struct {
	*testing.T
	system *System
	ctx    context.Context
	memory []byte
}

// The first mount, and the places that a guest uses in its memory.
const (
	box = 3

	resultAt = 0
	vectorAt = 512
	textsAt  = 1024
	dataAt   = 32 << 10
)

func newGuest(t *testing.T, c Config) *guest {
	system, err := New(c)
	check(t, err)
	t.Cleanup(func() { check(t, system.Close()) })
	return &guest{t, system, context.Background(), make([]byte, 1<<20)}
}

// try takes numbers, and strings that stand for their address and length.
func (g *guest) try(name string, args ...any) (errno, error) {
	var stack []uint64
	at := textsAt
	for _, arg := range args {
		if text, ok := arg.(string); ok {
			stack = append(stack, uint64(at), uint64(len(text)))
			at += copy(g.memory[at:], text)
		} else {
			stack = append(stack, reflect.ValueOf(arg).Convert(reflect.TypeFor[uint64]()).Uint())
		}
	}
	if len(stack) != len(Funcs[name].Type.Params) {
		g.Fatalf("%s takes %v", name, Funcs[name].Type)
	}
	stack = append(stack, 0)
	err := g.system.Call(g.ctx, Funcs[name], g.memory, stack)
	return errno(stack[0]), err
}

func (g *guest) want(want errno, name string, args ...any) uint32 {
	g.Helper()
	if got, err := g.try(name, args...); got != want || err != nil {
		g.Errorf("%s%v = %d, %v; want %d", name, args, got, err, want)
	}
	return le.Uint32(g.memory[resultAt:])
}

func (g *guest) open(want errno, dir uint32, path string, how, rights int) uint32 {
	g.Helper()
	return g.want(want, "path_open", dir, followLink, path, how, rights, 0, 0, resultAt)
}

// transfer returns the arguments of fd_read and fd_write.
func (g *guest) transfer(fd uint32, size int) []any {
	le.PutUint64(g.memory[vectorAt:], dataAt|uint64(size)<<32)
	return []any{fd, vectorAt, 1, resultAt}
}

func (g *guest) read(fd uint32) string {
	g.Helper()
	return string(g.memory[dataAt:][:g.want(0, "fd_read", g.transfer(fd, 100)...)])
}

// newTree makes the directories box and outside, and links that lead from one to the other.
func newTree(t *testing.T) (inside, outside string) {
	top := t.TempDir()
	check(t, os.CopyFS(top, fstest.MapFS{
		"box/note": {Data: []byte("inside")}, "box/sub/note": {Data: []byte("inside")},
		"box/empty": {Mode: fs.ModeDir}, "outside/empty": {Mode: fs.ModeDir},
		"outside/note": {Data: []byte("outside")},
	}))
	inside, outside = filepath.Join(top, "box"), filepath.Join(top, "outside")
	check(t, os.Symlink("../outside", filepath.Join(inside, "relative")))
	check(t, os.Symlink(outside, filepath.Join(inside, "absolute")))
	check(t, os.Symlink("../outside/note", filepath.Join(inside, "file")))
	check(t, os.Symlink("../outside/new", filepath.Join(inside, "dangling")))
	check(t, os.Symlink("note", filepath.Join(outside, "link")))
	return inside, outside
}

// stays fails the test if anything in dir has changed by its end.
func stays(t *testing.T, dir string) {
	snapshot := func() (lines []string) {
		check(t, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
			check(t, err)
			lines = append(lines, path, fs.FormatFileInfo(info), info.ModTime().String())
			return nil
		}))
		return lines
	}
	before := snapshot()
	t.Cleanup(func() {
		if after := snapshot(); !slices.Equal(before, after) {
			t.Errorf("%s has changed from\n%q to\n%q", dir, before, after)
		}
	})
}

// changes lists the calls that change something in the directory that prefix names.
func changes(prefix string, other uint32) [][]any {
	return [][]any{
		{"path_open", box, followLink, prefix + "note", 0, rightWrite, 0, 0, resultAt},
		{"path_open", box, followLink, prefix + "note", openTruncate, rightRead, 0, 0, resultAt},
		{"path_open", box, followLink, prefix + "new", openCreate, rightRead, 0, 0, resultAt},
		{"path_filestat_set_times", box, followLink, prefix + "note", 0, 0, 5},
		{"path_create_directory", box, prefix + "new"},
		{"path_remove_directory", box, prefix + "empty"},
		{"path_unlink_file", box, prefix + "note"},
		{"path_symlink", "note", box, prefix + "new"},
		{"path_link", box, 0, prefix + "note", box, "new"},
		{"path_link", box, 0, prefix + "note", other, "new"},
		{"path_link", box, 0, "note", box, prefix + "new"},
		{"path_rename", box, prefix + "note", box, "new"},
		{"path_rename", box, prefix + "note", other, "new"},
		{"path_rename", other, "note", box, prefix + "new"},
	}
}

func TestNothingLeadsOut(t *testing.T) {
	inside, outside := newTree(t)
	stays(t, outside)
	g := newGuest(t, Config{Mounts: []Mount{{Host: inside}}})
	g.want(0, "path_symlink", "../outside", box, "sub/made") // it leads out only once it has moved
	g.want(0, "path_rename", box, "sub/made", box, "moved")
	g.want(errNotCapable, "path_symlink", outside, box, "made")
	sub := g.open(0, box, "sub", openDirectory, rightReaddir)
	for _, prefix := range []string{"../outside/", "sub/../../outside/", outside + "/", "relative/", "absolute/", "moved/"} {
		for _, call := range append(changes(prefix, sub),
			[]any{"path_open", box, followLink, prefix + "note", 0, rightRead, 0, 0, resultAt},
			[]any{"path_open", box, 0, prefix, openDirectory, rightReaddir, 0, 0, resultAt},
			[]any{"path_filestat_get", box, 0, prefix, resultAt},
			[]any{"path_readlink", box, prefix + "link", dataAt, 100, resultAt},
		) {
			g.want(errNotCapable, call[0].(string), call[1:]...)
		}
	}
	g.open(errNotCapable, box, "file", 0, rightRead)
	g.open(errNotCapable, box, "dangling", openCreate, rightWrite)
	g.want(errNotCapable, "path_filestat_set_times", box, followLink, "file", 0, 0, 5)
	g.open(errNotCapable, sub, "../note", 0, rightRead)
	g.want(errNotCapable, "path_rename", sub, "../note", box, "new")

	g.want(0, "path_symlink", "../note", box, "sub/up")
	if got := g.read(g.open(0, box, "sub/up", 0, rightRead)); got != "inside" {
		t.Errorf("a link that stays inside gives %q", got)
	}
}

func TestNothingLeadsOutWhileTheHostChangesTheTree(t *testing.T) {
	inside, _ := newTree(t)
	g := newGuest(t, Config{Mounts: []Mount{{Host: inside}}})
	ctx, stop := context.WithCancel(t.Context())
	var host sync.WaitGroup
	host.Go(func() {
		for ctx.Err() == nil {
			for _, move := range [][2]string{{"sub", "way"}, {"way", "sub"}, {"relative", "way"}, {"way", "relative"}} {
				if err := os.Rename(filepath.Join(inside, move[0]), filepath.Join(inside, move[1])); err != nil {
					t.Error(err)
				}
			}
		}
	})
	for opened := 0; opened < 500 && !t.Failed(); {
		if code, _ := g.try("path_open", box, followLink, "way/note", 0, rightRead, 0, 0, resultAt); code == 0 {
			fd := le.Uint32(g.memory[resultAt:])
			if got := g.read(fd); got != "inside" {
				t.Errorf("read %q", got)
			}
			g.want(0, "fd_close", fd)
			opened++
		}
	}
	stop()
	host.Wait()
}

func TestReadOnlyMounts(t *testing.T) {
	inside, _ := newTree(t)
	stays(t, inside)
	for _, m := range []Mount{{Host: inside, ReadOnly: true}, {FS: os.DirFS(inside)}} {
		g := newGuest(t, Config{Mounts: []Mount{m, {Guest: "other", Host: t.TempDir()}}})
		sub := g.open(0, box, "sub", openDirectory, rightReaddir)
		for _, call := range changes("", sub) {
			g.want(errROFS, call[0].(string), call[1:]...)
		}
		g.want(errROFS, "path_unlink_file", sub, "note")
		g.want(errXDev, "path_link", box, 0, "note", box+1, "twin") // it could be written there
		g.open(errNotCapable, box, "../outside/note", 0, rightRead)
		note := g.open(0, sub, "note", 0, rightRead)
		g.want(errBadF, "fd_write", g.transfer(note, 1)...)
		g.want(errInval, "fd_filestat_set_size", note, 0)
		g.want(errROFS, "fd_filestat_set_times", note, 0, 0, 5)
		g.want(0, "fd_seek", note, 2, 0, resultAt)
		if got := g.read(note); got != "side" {
			t.Errorf("read %q", got)
		}
	}
}

func TestStandardStreamsGoOneWay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	check(t, os.WriteFile(path, []byte("earlier"), 0o666))
	stays(t, path)
	log, err := os.OpenFile(path, os.O_RDWR, 0)
	check(t, err)
	defer log.Close()
	g := newGuest(t, Config{Stdin: log, Stdout: log, Stderr: &strings.Builder{}})
	g.want(errBadF, "fd_write", g.transfer(0, 1)...)
	g.want(errBadF, "fd_read", g.transfer(1, 1)...)
	g.want(errInval, "fd_filestat_set_size", 1, 0)
	g.want(errNotCapable, "fd_filestat_set_times", 1, 0, 0, 5)
	g.want(errSPipe, "fd_pwrite", 2, vectorAt, 1, 0, resultAt)
	g.want(0, "fd_close", 1)
	if got := g.read(0); got != "earlier" {
		t.Errorf("read %q", got)
	}
}

func TestRequestsAreBounded(t *testing.T) {
	inside, _ := newTree(t)
	g := newGuest(t, Config{Mounts: []Mount{{Host: inside}}})
	g.open(errNameTooLong, box, strings.Repeat("./", maxPath), 0, rightRead)
	g.want(errInval, "fd_write", 1, 0, maxVectors+1, resultAt)
	g.want(errInval, "poll_oneoff", 0, 0, maxSubscriptions+1, resultAt)
	g.want(errFault, "random_get", 1, len(g.memory))
	g.want(errBadF, "fd_renumber", box, 2_000_000_000)
	for range maxDescriptors - box - 1 {
		g.open(0, box, "note", 0, rightRead)
	}
	g.open(errMFile, box, "note", 0, rightRead)
	g.want(0, "fd_close", 7)
	if fd := g.open(0, box, "note", 0, rightRead); fd != 7 {
		t.Errorf("got descriptor %d, want the free one", fd)
	}
}

// No arguments make a function panic, or change anything outside.
func TestRandomCalls(t *testing.T) {
	inside, outside := newTree(t)
	stays(t, outside)
	random := rand.New(rand.NewPCG(1, 2))
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(Funcs)), func(name string) bool {
		return name == "poll_oneoff" || name == "fd_sync" || name == "fd_datasync" // they take their time
	})
	paths := []string{"note", "sub", "sub/", "new", ".", "..", "relative", "relative/", "file", "dangling", "../outside"}
	for range 100 {
		g := newGuest(t, Config{Args: []string{"a"}, Mounts: []Mount{
			{Host: inside}, {Guest: "fs", FS: fstest.MapFS{"sub/note": {}, "note": {Data: []byte("text")}}},
		}})
		for range 500 {
			name := names[random.IntN(len(names))]
			args := g.transfer(0, 8)[:0]
			for left := len(Funcs[name].Type.Params); left > 0; left-- {
				if strings.HasPrefix(name, "path_") && left > 1 && random.IntN(3) == 0 {
					args, left = append(args, paths[random.IntN(len(paths))]), left-1
				} else {
					words := []int{0, 0, 1, 1, 2, box, box, 4, 5, 6, 66, vectorAt, len(g.memory) - 1, -1}
					args = append(args, words[random.IntN(len(words))])
				}
			}
			if _, err := g.try(name, args...); (err != nil) != (name == "proc_exit") {
				t.Fatalf("%s%v ends the program with %v", name, args, err)
			}
		}
	}
}
