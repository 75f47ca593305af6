package wasi

import "github.com/irwasm/irwasm/wasmgen/wasm"

// A Func is a function of WASI, for [System.Call].
type Func struct {
	Type wasm.FuncType

	call   func(*System, []uint64) error
	writes bool
}

// Funcs holds every function of preview 1, by name.
var Funcs = map[string]Func{
	"args_get":                of2((*System).argsGet),
	"args_sizes_get":          of2((*System).argsSizesGet),
	"clock_res_get":           of2((*System).clockResGet),
	"clock_time_get":          of3((*System).clockTimeGet),
	"environ_get":             of2((*System).environGet),
	"environ_sizes_get":       of2((*System).environSizesGet),
	"fd_advise":               of4((*System).fdAdvise),
	"fd_allocate":             of3((*System).fdAllocate),
	"fd_close":                of1((*System).fdClose),
	"fd_datasync":             of1((*System).fdSync),
	"fd_fdstat_get":           of2((*System).fdFdstatGet),
	"fd_fdstat_set_flags":     of2((*System).fdFdstatSetFlags),
	"fd_fdstat_set_rights":    refused(errNotSup, i32, i64, i64),
	"fd_filestat_get":         of2((*System).fdFilestatGet),
	"fd_filestat_set_size":    of2((*System).fdFilestatSetSize),
	"fd_filestat_set_times":   of4((*System).fdFilestatSetTimes),
	"fd_pread":                of5((*System).fdPread),
	"fd_prestat_dir_name":     of3((*System).fdPrestatDirName),
	"fd_prestat_get":          of2((*System).fdPrestatGet),
	"fd_pwrite":               of5((*System).fdPwrite),
	"fd_read":                 of4((*System).fdRead),
	"fd_readdir":              of5((*System).fdReaddir),
	"fd_renumber":             of2((*System).fdRenumber),
	"fd_seek":                 of4((*System).fdSeek),
	"fd_sync":                 of1((*System).fdSync),
	"fd_tell":                 of2((*System).fdTell),
	"fd_write":                writing(of4((*System).fdWrite)),
	"path_create_directory":   of3((*System).pathCreateDirectory),
	"path_filestat_get":       of5((*System).pathFilestatGet),
	"path_filestat_set_times": of7((*System).pathFilestatSetTimes),
	"path_link":               of7((*System).pathLink),
	"path_open":               of9((*System).pathOpen),
	"path_readlink":           of6((*System).pathReadlink),
	"path_remove_directory":   of3((*System).pathRemoveDirectory),
	"path_rename":             of6((*System).pathRename),
	"path_symlink":            of5((*System).pathSymlink),
	"path_unlink_file":        of3((*System).pathUnlinkFile),
	"poll_oneoff":             of4((*System).pollOneoff),
	"proc_exit":               withoutResult(of1((*System).procExit)),
	"proc_raise":              newFunc(func(*System, []uint64) error { return errNoSys }, i32),
	"random_get":              of2((*System).randomGet),
	"sched_yield":             newFunc(func(s *System, _ []uint64) error { return s.schedYield() }),
	"sock_accept":             refused(errNotSock, i32, i32, i32),
	"sock_recv":               refused(errNotSock, i32, i32, i32, i32, i32, i32),
	"sock_send":               refused(errNotSock, i32, i32, i32, i32, i32),
	"sock_shutdown":           refused(errNotSock, i32, i32),
}

const i32, i64 = wasm.I32, wasm.I64

func newFunc(call func(*System, []uint64) error, params ...wasm.ValType) Func {
	return Func{Type: wasm.FuncType{Params: params, Results: []wasm.ValType{i32}}, call: call}
}

// refused returns a function that takes a descriptor first, and fails for all.
func refused(code errno, params ...wasm.ValType) Func {
	return newFunc(func(s *System, p []uint64) error {
		s.descriptor(number(p[0]))
		return code
	}, params...)
}

func writing(f Func) Func {
	f.writes = true
	return f
}

func withoutResult(f Func) Func {
	f.Type.Results = nil
	return f
}

// The rest turns methods into Funcs, by their number of parameters.

type word interface{ ~uint32 | ~uint64 }

func typeOf[T word]() wasm.ValType {
	if uint64(^T(0))>>32 == 0 {
		return i32
	}
	return i64
}

func of1[A word](f func(*System, A) error) Func {
	return newFunc(func(s *System, p []uint64) error { return f(s, A(p[0])) }, typeOf[A]())
}

func of2[A, B word](f func(*System, A, B) error) Func {
	return newFunc(func(s *System, p []uint64) error { return f(s, A(p[0]), B(p[1])) }, typeOf[A](), typeOf[B]())
}

func of3[A, B, C word](f func(*System, A, B, C) error) Func {
	return newFunc(func(s *System, p []uint64) error { return f(s, A(p[0]), B(p[1]), C(p[2])) },
		typeOf[A](), typeOf[B](), typeOf[C]())
}

func of4[A, B, C, D word](f func(*System, A, B, C, D) error) Func {
	return newFunc(func(s *System, p []uint64) error { return f(s, A(p[0]), B(p[1]), C(p[2]), D(p[3])) },
		typeOf[A](), typeOf[B](), typeOf[C](), typeOf[D]())
}

func of5[A, B, C, D, E word](f func(*System, A, B, C, D, E) error) Func {
	return newFunc(func(s *System, p []uint64) error { return f(s, A(p[0]), B(p[1]), C(p[2]), D(p[3]), E(p[4])) },
		typeOf[A](), typeOf[B](), typeOf[C](), typeOf[D](), typeOf[E]())
}

func of6[A, B, C, D, E, F word](f func(*System, A, B, C, D, E, F) error) Func {
	return newFunc(func(s *System, p []uint64) error {
		return f(s, A(p[0]), B(p[1]), C(p[2]), D(p[3]), E(p[4]), F(p[5]))
	}, typeOf[A](), typeOf[B](), typeOf[C](), typeOf[D](), typeOf[E](), typeOf[F]())
}

func of7[A, B, C, D, E, F, G word](f func(*System, A, B, C, D, E, F, G) error) Func {
	return newFunc(func(s *System, p []uint64) error {
		return f(s, A(p[0]), B(p[1]), C(p[2]), D(p[3]), E(p[4]), F(p[5]), G(p[6]))
	}, typeOf[A](), typeOf[B](), typeOf[C](), typeOf[D](), typeOf[E](), typeOf[F](), typeOf[G]())
}

func of9[A, B, C, D, E, F, G, H, I word](f func(*System, A, B, C, D, E, F, G, H, I) error) Func {
	return newFunc(func(s *System, p []uint64) error {
		return f(s, A(p[0]), B(p[1]), C(p[2]), D(p[3]), E(p[4]), F(p[5]), G(p[6]), H(p[7]), I(p[8]))
	}, typeOf[A](), typeOf[B](), typeOf[C](), typeOf[D](), typeOf[E](), typeOf[F](), typeOf[G](), typeOf[H](),
		typeOf[I]())
}
