package driver

// The arguments of the linker. Starting clang takes as long as linking a debug build, so a plain link does without it.

import (
	"path/filepath"
	"slices"
	"strings"
)

// linkFlags come before the user's, which may override them.
func (c *clangArgs) linkFlags() []string {
	// Many builds give the level only when they compile, so the bitcode of other inputs may well want one.
	level := c.ownLevel()
	if c.isDebugBuild() && (len(c.otherInputs) > 0 || c.searches) {
		level = "2"
	}
	flags := []string{"--lto-O" + level, "-zstack-size=1048576", "--long-double-io"}
	if !c.debug && !c.isDebugBuild() {
		flags = append(flags, "--strip-debug") // or the C library's lines would be kept
	}
	return flags
}

// libraries come after the user's. There is no need for compiler-rt, since irwasm has the helpers.
func (c *clangArgs) libraries(cxx bool, s sysroot, gaps string) []string {
	flags := []string{"-L" + s.lib()}
	if c.noLibraries {
		return flags
	}
	if cxx && !c.noLibcxx {
		flags = append(flags, "-lc++", "-lc++abi")
	}
	lib := func(name string) string { return filepath.Join(gaps, "lib", name) }
	if c.runnable {
		flags = append(flags, "--runnable", lib("runnable.o"))
	}
	// Of two libraries that define a symbol, the first serves.
	flags = append(flags, "--start-lib", lib("modes.o"), "--end-lib", "-lc")
	for _, name := range emulations {
		if exists(s.lib(), "libwasi-emulated-"+name+".a") {
			flags = append(flags, "-lwasi-emulated-"+name)
		}
	}
	return append(flags, "--start-lib", lib("stdio.o"), "--end-lib")
}

func throughClang(linkerArgs []string) (flags []string) {
	for _, arg := range linkerArgs {
		flags = append(flags, "-Xlinker", arg)
	}
	return flags
}

// plainLink returns the start file and the user's arguments for the linker,
// if there is nothing to compile and no flag of which only clang knows the meaning.
func (c *clangArgs) plainLink(s sysroot) (args []string, ok bool) {
	const start = "crt1-command.o"
	args = []string{filepath.Join(s.lib(), start)}
	for _, w := range c.words {
		switch list, isList := strings.CutPrefix(w.flag, "-Wl,"); {
		case isList:
			args = append(args, strings.Split(list, ",")...)
		case w.flag == "-Xlinker":
			args = append(args, w.value)
		case w.flag == "-o", w.flag == "-l", w.flag == "-L":
			args = append(args, w.flag, w.value)
		case w.flag == "-s", slices.Contains([]string{".o", ".obj", ".a"}, filepath.Ext(w.flag)) && w.flag[0] != '-':
			args = append(args, w.flag)
		case !onlyCompiles(w.flag):
			return nil, false
		}
	}
	return args, exists(s.lib(), start)
}

// onlyCompiles knows the usual flags that mean nothing to a link.
func onlyCompiles(flag string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(flag, prefix) }
	return isDebugFlag(flag) || slices.ContainsFunc([]string{"-D", "-U", "-I", "-W", "-std="}, hasPrefix) ||
		slices.Contains(strings.Fields("-w -pipe -isystem -fPIC -fPIE -fno-exceptions -fno-rtti -rdynamic"), flag)
}
