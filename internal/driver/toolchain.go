package driver

// Finding clang and wasi-libc, and filling the gaps in that.

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The versions of clang whose bitcode is read.
const oldestClang, newestClang = 14, 22

const installAdvice = "install wasi-sdk and set WASI_SDK_PATH, or on Debian install clang-22, wasi-libc, " +
	"libc++-22-dev-wasm32 and libc++abi-22-dev-wasm32"

func findClang() (string, error) {
	if name := os.Getenv("IRWASM_CLANG"); name != "" {
		return exec.LookPath(name)
	}
	names := []string{"clang"}
	if sdk := os.Getenv("WASI_SDK_PATH"); sdk != "" {
		names[0] = filepath.Join(sdk, "bin", "clang")
	}
	for version := newestClang; version >= oldestClang; version-- {
		names = append(names, "clang-"+strconv.Itoa(version))
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("cannot find clang: " + installAdvice + "; IRWASM_CLANG can name another")
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}

// The names of the target, each of which a sysroot may have folders for.
const (
	wasiTarget    = "wasm32-wasip1"
	oldWASITarget = "wasm32-wasi"
)

// A sysroot is where wasi-libc is.
type sysroot struct{ root, target string }

func (s sysroot) lib() string     { return filepath.Join(s.root, "lib", s.target) }
func (s sysroot) include() string { return filepath.Join(s.root, "include", s.target) }

// hasLibcxx allows for a library in a folder for each way of handling exceptions.
func (s sysroot) hasLibcxx() bool {
	return exists(s.lib(), "libc++.a") || exists(s.lib(), "noeh", "libc++.a")
}

// findLibraries returns the sysroot, and the folder that fills its gaps.
func (d Driver) findLibraries(ctx context.Context, clang, given string) (s sysroot, gaps string, err error) {
	if s, err = findSysroot(given, clang); err == nil {
		gaps, err = d.gaps(ctx, clang, s)
	}
	return s, gaps, err
}

// findSysroot looks where the user says, or else beside clang and where packages put it.
func findSysroot(given, clang string) (sysroot, error) {
	roots := []string{cmp.Or(given, os.Getenv("WASI_SYSROOT"))}
	if roots[0] == "" {
		program, err := filepath.EvalSymlinks(clang)
		if err != nil {
			return sysroot{}, err
		}
		roots = []string{
			filepath.Join(program, "../../share/wasi-sysroot"),
			"/usr", "/usr/share/wasi-sysroot", "/usr/local/share/wasi-sysroot", "/opt/homebrew/share/wasi-sysroot",
		}
	}
	for _, root := range roots {
		for _, target := range []string{wasiTarget, oldWASITarget} {
			if s := (sysroot{root, target}); exists(s.lib(), "libc.a") {
				return s, nil
			}
		}
	}
	return sysroot{}, fmt.Errorf("cannot find wasi-libc in %s: %s; --sysroot or WASI_SYSROOT can name another folder",
		strings.Join(roots, ", "), installAdvice)
}

// flags make clang use the sysroot. Those that have folders only for the old target are
// spelled out, since clang warns of that name, and -Werror would make an error of it.
// So is /usr, or else the host's headers would be found too, and probes would take them for the target's.
func (s sysroot) flags() []string {
	flags := []string{"--target=" + wasiTarget, "--sysroot=" + s.root}
	isHosts := filepath.Clean(s.root) == "/usr"
	if s.target == wasiTarget && !isHosts {
		return flags
	}
	shared, libcxx := filepath.Join(s.root, "include"), filepath.Join(s.include(), "c++", "v1")
	flags = append(flags, "-nostdlibinc", "-B"+s.lib())
	if exists(libcxx) {
		flags = append(flags, "-stdlib++-isystem", libcxx)
	} else {
		flags = append(flags, "-stdlib++-isystem", filepath.Join(shared, "c++", "v1"))
	}
	if flags = append(flags, "-idirafter", s.include()); isHosts {
		return flags
	}
	return append(flags, "-idirafter", shared)
}

// emulations are the parts of wasi-libc that a program must ask for. That of mmap is
// not among them: it would not write a shared mapping back.
var emulations = []string{"signal", "process-clocks", "getpid"}

// gapMacros have the headers declare what the emulations define.
func gapMacros() (macros []string) {
	for _, name := range emulations {
		macros = append(macros, "-D_WASI_EMULATED_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+"=1")
	}
	return macros
}

//go:embed gaps
var gapFiles embed.FS

// gaps returns a folder with headers in include, and objects in lib, which it makes in the user's cache on first use.
func (d Driver) gaps(ctx context.Context, clang string, s sysroot) (_ string, err error) {
	compile := slices.Concat(s.flags(), gapMacros(), []string{"-w", "-Os", "-mcpu=mvp", "-c"})
	key := sha256.New()
	fmt.Fprintln(key, clang, compile)
	_ = fs.WalkDir(gapFiles, ".", func(name string, _ fs.DirEntry, _ error) error {
		text, _ := gapFiles.ReadFile(name) // a folder has none
		fmt.Fprintf(key, "%s %s", name, text)
		return nil
	})
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "irwasm", "cc", fmt.Sprintf("%x", key.Sum(nil)[:8]))
	if exists(dir) {
		return dir, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), "new-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	files, _ := fs.Sub(gapFiles, "gaps")
	if err := os.CopyFS(scratch, files); err != nil {
		return "", err
	}
	d.Stdin = nil
	compile = append(compile, "-isystem", filepath.Join(scratch, "include"))
	sources, _ := fs.Glob(files, "lib/*.c")
	for _, source := range sources {
		stem := filepath.Join(scratch, strings.TrimSuffix(source, ".c"))
		if err := d.run(ctx, nil, clang, append(compile, stem+".c", "-o", stem+".o")...); err != nil {
			return "", cmp.Or(ctx.Err(), fmt.Errorf("%s cannot compile for WASI: %s", clang, installAdvice))
		}
	}
	if err := os.Rename(scratch, dir); err != nil && !exists(dir) { // another process may have been first
		return "", err
	}
	return dir, nil
}
