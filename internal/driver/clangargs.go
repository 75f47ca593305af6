package driver

// Reading as much of clang's command line as it takes to know what it will make.

import (
	"path/filepath"
	"slices"
	"strings"
)

// A product is what clang stops at. Of two that the flags ask for, the lower counts.
type product uint8

const (
	ownProduct product = iota // something that irwasm has no part in, such as preprocessed text
	objects
	module
)

// A word is a flag with its value, or the path of an input.
type word struct{ flag, value string }

type clangArgs struct {
	args    []string // without those of the level, and those that irwasm acts on itself
	words   []word   // the same, taken apart
	product product

	sources, otherInputs    []string
	output, target, sysroot string
	level                   string // as after -O, or "" if none is given

	debug, threads, runnable        bool
	separate, plainBitcode          bool // -fno-lto and -flto
	llvmPasses                      bool // some flag needs LLVM's optimizer
	searches, noLibraries, noLibcxx bool // -L, -nostdlib or its like, and -nostdlib++
}

// takesValue lists the flags whose value may be the next argument.
var takesValue = strings.Fields(`-o -x -I -D -U -L -l -B -F -e -u -z -T -MF -MT -MQ -MJ -arch -target -mllvm
	-include -include-pch -imacros -isystem -isystem-after -iquote -idirafter -iprefix -iwithprefix -iwithprefixbefore
	-isysroot -iwithsysroot -ivfsoverlay -cxx-isystem -stdlib++-isystem -resource-dir -working-directory -dumpdir -rpath
	-Xclang -Xlinker -Xassembler -Xpreprocessor -Xanalyzer -dependency-file -serialize-diagnostics -mthread-model
	--sysroot --output --language --param --config --include --include-directory --define-macro --std`)

var sourceExtensions = strings.Fields(".c .i .cc .cp .cpp .cxx .c++ .C .CC .CPP .CXX .ii .cppm .ixx .pcm .m .ll .bc")

// passFlags ask for instrumentation that only LLVM's optimizer adds.
var passFlags = []string{
	"-fsanitize-coverage", "-fpass-plugin", "--coverage", "-coverage", "-fprofile-arcs", "-ftest-coverage",
	"-fprofile-generate", "-fcs-profile-generate",
}

func readClangArgs(args []string) *clangArgs {
	c := &clangArgs{product: module}
	language := "none"
	for i := 0; i < len(args); i++ {
		start, flag, value := i, args[i], ""
		if slices.Contains(takesValue, flag) && i+1 < len(args) {
			i++
			value = args[i]
		} else if strings.HasPrefix(flag, "--") {
			flag, value, _ = strings.Cut(flag, "=")
		} else if len(flag) > 2 && flag[0] == '-' && strings.Contains("oxlLO", flag[1:2]) {
			flag, value = flag[:2], flag[2:]
		}
		switch {
		case flag == "-x" || flag == "--language":
			language = value
		case flag == "-" || !strings.HasPrefix(flag, "-"):
			c.addInput(args[i], language)
		case !c.note(flag, value):
			continue
		}
		c.args, c.words = append(c.args, args[start:i+1]...), append(c.words, word{flag, value})
	}
	if len(c.sources)+len(c.otherInputs) == 0 && !slices.ContainsFunc(args, isLinkerInput) {
		c.product = ownProduct // such as --version
	}
	return c
}

func isLinkerInput(arg string) bool {
	return strings.HasPrefix(arg, "-l") || strings.HasPrefix(arg, "-Wl,") || arg == "-Xlinker"
}

func (c *clangArgs) addInput(path, language string) {
	extension := filepath.Ext(path)
	switch {
	case strings.HasSuffix(language, "-header"), language == "none" && strings.HasPrefix(extension, ".h"):
		c.product = ownProduct
	case language == "none" && !slices.Contains(sourceExtensions, extension), strings.HasPrefix(language, "assembler"):
		c.otherInputs = append(c.otherInputs, path)
	default:
		c.sources = append(c.sources, path)
	}
}

// note reports whether clang is to get a flag as it is.
func (c *clangArgs) note(flag, value string) bool {
	switch flag {
	case "-c", "--compile":
		c.product = min(c.product, objects)
	case "-E", "-S", "-M", "-MM", "-fsyntax-only", "-emit-llvm", "-emit-ast", "--precompile", "--analyze",
		"--version", "--help", "-dumpmachine", "-dumpversion":
		c.product = ownProduct
	case "-o", "--output":
		c.output = value
	case "-target", "--target":
		c.target = value
	case "--sysroot":
		c.sysroot = value
	case "-L":
		c.searches = true
	case "-nostdlib", "-nodefaultlibs", "-nolibc", "-r":
		c.noLibraries = true
	case "-nostdlib++":
		c.noLibcxx = true
	case "-O":
		if c.level = value; value == "" {
			c.level = "1"
		}
		return false
	case "-fno-lto", "-flto", "-flto=full", "-flto=thin", "-flto=auto", "-flto=jobserver":
		c.separate, c.plainBitcode = flag == "-fno-lto", flag != "-fno-lto"
		return false
	case "--runnable":
		c.runnable = true
		return false
	case "-pthread", "-no-pthread":
		c.threads = flag == "-pthread"
		return false
	default:
		if isDebugFlag(flag) {
			c.debug = !strings.HasSuffix(flag, "0")
		}
		if strings.HasPrefix(flag, "-fsanitize=") && flag != "-fsanitize=undefined" ||
			slices.ContainsFunc(passFlags, func(prefix string) bool { return strings.HasPrefix(flag, prefix) }) {
			c.llvmPasses = true
		}
	}
	return true
}

// isDebugFlag reports whether a flag says how much debug information there is to be.
func isDebugFlag(flag string) bool {
	kind, ok := strings.CutPrefix(strings.TrimRight(flag, "-012345"), "-g")
	return ok && slices.Contains([]string{"", "gdb", "lldb", "dwarf", "full", "mlt", "line-tables-only"}, kind)
}

func (c *clangArgs) isForWASI() bool { return c.target == "" || strings.Contains(c.target, "wasi") }

// isDebugBuild reports whether the time to the next run counts for more than the code.
func (c *clangArgs) isDebugBuild() bool { return c.level == "" || c.level == "0" || c.level == "g" }

// ownLevel returns the level of irwasm that goes with that of clang.
func (c *clangArgs) ownLevel() string {
	switch c.level {
	case "", "0":
		return "0"
	case "1", "g":
		return "1"
	case "s", "z":
		return "s"
	}
	return "2"
}

// objectPaths returns the files that clang -c writes for the sources.
func (c *clangArgs) objectPaths() (paths []string) {
	for _, source := range c.sources {
		if name := filepath.Base(source); c.output == "" {
			paths = append(paths, strings.TrimSuffix(name, filepath.Ext(name))+".o")
		} else {
			paths = append(paths, c.output)
		}
	}
	return paths
}
