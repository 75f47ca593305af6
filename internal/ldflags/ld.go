package ldflags

import (
	"crypto/sha1"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// ld holds the flags of wasm-ld whose meaning depends on others.
type ld struct {
	Job
	whole, lazy bool // apply to the inputs that follow

	stripDebug, keepNames, exportMemory bool
	ignoreUnresolved, warnUnresolved    bool
	uncheckedFeatures                   bool
	features, extraFeatures             []string
	target                              machine
	llvmArgs                            []string
}

// LD reads the arguments of wasm-ld.
func LD(args []string) (*Job, error) {
	args, err := Expand(args)
	if err != nil {
		return nil, err
	}
	l := &ld{Job: Job{Output: "a.out", Options: irwasm.Options{
		NoLibc: true, StackSize: wasm.PageSize, Linker: irwasm.Linker{Plain: true},
	}}}
	flags := slices.Concat(l.inputFlags(), l.symbolFlags(), l.layoutFlags(), l.outputFlags(), l.otherFlags())
	if err := parse(flags, args, l.addFile); err != nil {
		return nil, err
	}
	if err := parse(l.target.flags(), l.llvmArgs, func(string) {}); err != nil {
		return nil, fmt.Errorf("-mllvm: %w", err)
	}
	if l.Help {
		return &Job{Help: true}, nil
	}
	if l.settle(); len(l.Inputs) == 0 && !l.Version {
		return nil, errors.New("there are no inputs")
	}
	return &l.Job, errors.Join(l.check(), l.Options.Check())
}

func (l *ld) addFile(path string) {
	l.Paths = append(l.Paths, path)
	l.add(irwasm.File(path))
}

func (l *ld) add(in irwasm.Input) {
	if l.whole {
		in = in.Whole()
	} else if l.lazy {
		in = in.Lazy()
	}
	l.Inputs = append(l.Inputs, in)
}

func (l *ld) inputFlags() []flag {
	library := with(func(name string) { l.add(irwasm.Library(name)) })
	return []flag{
		{"l", joined, library},
		{"library", valued, library},
		{"L", joined, collect(&l.Options.LibraryDirs)},
		{"library-path", valued, collect(&l.Options.LibraryDirs)},
		{"whole-archive", bare, assign(&l.whole, true)},
		{"no-whole-archive", bare, assign(&l.whole, false)},
		{"start-lib", bare, assign(&l.lazy, true)},
		{"end-lib", bare, assign(&l.lazy, false)},
		// Archives are searched in any order, and there are no shared libraries.
		{"start-group end-group ( ) as-needed no-as-needed Bstatic static dn non_shared", bare, ignore},
		{"Bdynamic dy call_shared Bsymbolic no-shlib-sigcheck no-pie experimental-pic", bare, ignore},
		{"rpath", valued, ignore},
	}
}

func (l *ld) symbolFlags() []flag {
	o, k := &l.Options, &l.Options.Linker
	entry := with(func(name string) { k.Entry, o.NoEntry = name, false })
	return []flag{
		{"e", joined, entry},
		{"entry", valued, entry},
		{"no-entry", bare, assign(&o.NoEntry, true)},
		{"export", valued, collect(&o.Exports)},
		{"export-if-defined", valued, collect(&k.OptionalExports)},
		{"export-dynamic E", bare, assign(&k.ExportVisible, true)},
		{"no-export-dynamic", bare, assign(&k.ExportVisible, false)},
		{"export-all", bare, assign(&k.ExportEverything, true)},
		{"u", joined, collect(&k.Needed)},
		{"undefined", valued, collect(&k.Needed)},
		{"wrap", valued, collect(&k.Wrap)},
		{"gc-sections", bare, assign(&k.KeepUnused, false)},
		{"no-gc-sections", bare, assign(&k.KeepUnused, true)},
		{"allow-multiple-definition", bare, assign(&k.AllowDuplicates, true)},
		{"no-allow-multiple-definition", bare, assign(&k.AllowDuplicates, false)},
		{"allow-undefined", bare, assign(&o.AllowUndefined, true)},
		{"import-undefined", bare, assign(&k.ImportFunctions, true)},
		{"allow-undefined-file", valued, l.readImportable},
		{"warn-unresolved-symbols", bare, assign(&l.warnUnresolved, true)},
		{"error-unresolved-symbols no-undefined", bare, assign(&l.warnUnresolved, false)},
		{"unresolved-symbols", valued, func(policy string) error {
			l.ignoreUnresolved = policy == "ignore-all"
			return oneOf("report-all", "ignore-all")(policy)
		}},
	}
}

func (l *ld) readImportable(path string) error {
	text, err := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			l.Options.Linker.Importable = append(l.Options.Linker.Importable, line)
		}
	}
	return err
}

func (l *ld) layoutFlags() []flag {
	o, k := &l.Options, &l.Options.Linker
	return []flag{
		{"z", joined, func(value string) error {
			if size, ok := strings.CutPrefix(value, "stack-size="); ok {
				return number(&o.StackSize)(size)
			}
			k.AllowDuplicates = k.AllowDuplicates || value == "muldefs"
			return oneOf("stack-size=BYTES", "muldefs", "defs", "noexecstack", "now", "relro")(value)
		}},
		{"stack-first", bare, assign(&k.StackLast, false)},
		{"no-stack-first", bare, assign(&k.StackLast, true)},
		{"global-base", valued, number(&k.GlobalBase)},
		{"initial-heap", valued, number(&k.InitialHeap)},
		{"initial-memory", valued, number(&k.InitialMemory)},
		{"max-memory", valued, number(&o.MaxMemory)},
		{"no-growable-memory", bare, assign(&k.FixedMemory, true)},
		{"page-size", valued, oneOf("65536")},
		{"import-memory", optional, with(func(names string) {
			var hasModule bool
			if k.MemoryModule, k.MemoryField, hasModule = strings.Cut(names, ","); !hasModule {
				k.MemoryModule, k.MemoryField = "", names
			}
			o.ImportMemory = true
		})},
		{"export-memory", optional, with(func(name string) { k.MemoryName, l.exportMemory = name, true })},
		{"export-table", bare, do(func() { o.Exports = append(o.Exports, wasm.FunctionTableName) })},
		{"import-table", bare, assign(&k.ImportTable, true)},
		{"growable-table", bare, assign(&k.GrowableTable, true)},
		{"table-base", valued, number(&k.TableBase)},
	}
}

func (l *ld) outputFlags() []flag {
	o, k := &l.Options, &l.Options.Linker
	return []flag{
		{"o", joined, keep(&l.Output)},
		{"output", valued, keep(&l.Output)},
		{"m", joined, oneOf("wasm32")},
		{"flavor", valued, oneOf("wasm")},
		{"relocatable r i", bare, assign(&l.Object, true)},
		{"lto-O", joined, level(&o.Level)},
		{"mllvm", valued, collect(&l.llvmArgs)},
		{"features", valued, with(func(list string) { l.features = []string{"mvp", list} })},
		{"extra-features", valued, with(func(list string) { l.extraFeatures = []string{list} })},
		{"check-features", bare, assign(&l.uncheckedFeatures, false)},
		{"no-check-features", bare, assign(&l.uncheckedFeatures, true)},
		{"strip-all s", bare, assign(&o.Strip, true)},
		{"strip-debug S", bare, assign(&l.stripDebug, true)},
		{"keep-section", valued, func(name string) error {
			k.KeepFeatures, l.keepNames = k.KeepFeatures || name == "target_features", l.keepNames || name == "name"
			if name == "producers" || strings.HasPrefix(name, ".debug") {
				return errors.New("this section cannot be kept")
			}
			return nil // no other is stripped
		}},
		{"demangle", bare, assign(&k.Demangle, true)},
		{"no-demangle", bare, assign(&k.Demangle, false)},
		{"build-id", optional, l.setBuildID},
		{"runnable", bare, assign(&l.Runnable, true)},
		{"long-double-io", bare, assign(&k.LongDoubleIO, true)},
		{"shared pie", bare, refuse("there is no dynamic linking; link a static library or a program")},
		{"shared-memory", bare, assign(&o.SharedMemory, true)},
	}
}

func (l *ld) otherFlags() []flag {
	return []flag{
		{"threads thinlto-jobs", valued, func(count string) error {
			if count == "all" {
				return nil
			}
			return number(&l.Options.Workers)(count)
		}},
		{"fatal-warnings", bare, assign(&l.FatalWarnings, true)},
		{"no-fatal-warnings", bare, assign(&l.FatalWarnings, false)},
		{"trace t", bare, assign(&l.ListFiles, true)},
		{"version v V", bare, assign(&l.Version, true)},
		{"help", bare, assign(&l.Help, true)},
		{"time-passes", bare, assign(&l.Options.Trace.TimePasses, true)},
		{"verify-each", bare, assign(&l.Options.Trace.VerifyEach, true)},
		{"rsp-quoting", valued, oneOf("posix")},
		// Strings are always merged, and relocations are short wherever wasm-ld lets them be.
		{"O lto-CGO", joined, ignore},
		{"compress-relocations merge-data-segments no-print-gc-sections disable-verify verbose", bare, ignore},
		{"error-limit lto-partitions thinlto-cache-dir thinlto-cache-policy", valued, ignore},
		{"color-diagnostics no-color-diagnostics", optional, ignore},
		// It would pass for -e with a value.
		{"emit-relocs", bare, refuse("this flag is unsupported")},
	}
}

func (l *ld) setBuildID(style string) error {
	const uuidSize = 16
	hash := func(module []byte) []byte {
		sum := sha1.Sum(module)
		return sum[:]
	}
	switch digits, isGiven := strings.CutPrefix(style, "0x"); {
	case isGiven:
		id, err := hex.DecodeString(digits)
		l.buildID = func([]byte) []byte { return id }
		return err
	case style == "none":
		l.buildID = nil
	case style == "sha1" || style == "tree":
		l.buildID = hash
	case style == "" || style == "fast" || style == "uuid":
		l.buildID = func(module []byte) []byte { // a UUID of version 5
			id := hash(module)[:uuidSize]
			id[6], id[8] = id[6]&0x0f|0x50, id[8]&0x3f|0x80
			return id
		}
	default:
		return errors.New("the style is unknown")
	}
	return nil
}

// Finish returns the output, given that of the compilation.
func (j *Job) Finish(output []byte) []byte {
	if j.buildID == nil || j.Object {
		return output
	}
	return wasm.AppendCustom(output, "build_id", wasm.AppendSized(nil, j.buildID(output)))
}

func (l *ld) settle() {
	o, k := &l.Options, &l.Options.Linker
	o.Debug, o.Strip = !o.Strip && !l.stripDebug, o.Strip && !l.keepNames
	k.HideMemory = o.ImportMemory && !l.exportMemory
	k.IgnoreUndefined, k.WarnOfUndefined = l.ignoreUnresolved || l.warnUnresolved, !l.ignoreUnresolved
	if o.AllowUndefined || k.IgnoreUndefined {
		k.OptionalExports, o.Exports = append(o.Exports, k.OptionalExports...), nil
	}
	if k.Entry == link.InitializeName && !o.NoEntry {
		o.NoEntry, o.Exports = true, append(o.Exports, k.Entry)
	}
	o.Features = strings.Join(slices.Concat([]string{l.target.features()}, l.features, l.extraFeatures), ",")
	k.AnyFeatures, k.AnyObjectShares = l.uncheckedFeatures || l.features == nil, l.uncheckedFeatures
}

func (l *ld) check() error {
	const stackAlign = 16
	switch o, k := &l.Options, &l.Options.Linker; {
	case (k.InitialHeap|k.InitialMemory|o.MaxMemory)%wasm.PageSize != 0:
		return errors.New("--initial-heap, --initial-memory and --max-memory must be multiples of 65536")
	case o.StackSize%stackAlign != 0 || o.StackSize == 0:
		return errors.New("-z stack-size must be a positive multiple of 16")
	case k.FixedMemory && o.MaxMemory != 0:
		return errors.New("--max-memory cannot go with --no-growable-memory")
	case l.Object && (len(k.Wrap) > 0 || k.AllowDuplicates || len(l.Inputs) > len(l.Paths)):
		return errors.New("-r cannot go with --wrap, --allow-multiple-definition or libraries")
	}
	return nil
}
