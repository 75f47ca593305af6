package main

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/testenv"
)

const peerProgram = `
	#define SHOWN __attribute__((visibility("default")))
	extern char __stack_low[], __stack_high[], __global_base[], __heap_base[], __heap_end[], __data_end[];
	int missing(void), lazy(void), __real_base(void);
	int count = 1, constructed;
	__attribute__((noinline, weak)) int base(void) { return 4; }
	int (*volatile pointer)(void) = base;
	SHOWN int shown(void) { return 3; }
	__attribute__((export_name("renamed"))) int original(void) { return 5; }
	int calls_missing(void) { return missing(); }
	int __wrap_base(void) { return __real_base() + 30; }
	SHOWN long test(int n) {
		int stack_is_first = __stack_high <= __global_base;
		long facts[] = {
			base(), pointer(), (long)pointer, constructed, (long)__global_base, (long)__heap_end,
			__stack_high - __stack_low, stack_is_first ? (long)__stack_low : __stack_low >= __data_end,
			__heap_base >= __stack_high && __heap_base >= __data_end,
		};
		return facts[n];
	}`

const peerMember = `
	extern int constructed;
	__attribute__((constructor)) static void construct(void) { constructed = 7; }
	int lazy(void) { return 8; }`

// describeInNode prints what a host can see of each module.
const describeInNode = `
	for (const path of process.argv.slice(1)) {
		const compiled = new WebAssembly.Module(require("fs").readFileSync(path));
		const { imports, exports, customSections } = WebAssembly.Module;
		const given = {};
		for (const { module, name, kind } of imports(compiled)) {
			(given[module] ??= {})[name] = kind == "function" ? () => 9
				: kind == "table" ? new WebAssembly.Table({ element: "anyfunc", initial: 50 })
				: new WebAssembly.Memory({ initial: 8, maximum: 8 });
		}
		const made = new WebAssembly.Instance(compiled, given).exports;
		const attempt = (f) => { try { return f() } catch { return "fails" } };
		const memory = Object.values(made).find((x) => x instanceof WebAssembly.Memory);
		console.log(JSON.stringify([
			imports(compiled).map((x) => x.module + "." + x.name).sort(),
			exports(compiled).map((x) => x.name + ":" + x.kind).sort(),
			["name", "target_features", "build_id"].map((name) => customSections(compiled, name).length),
			Array.from({ length: 9 }, (_, i) => attempt(() => made.test(i))),
			attempt(() => made.calls_missing()),
			[1, 100].map((pages) => attempt(() => memory.grow(pages))),
			attempt(() => made.__indirect_function_table.grow(1)),
		]));
	}`

// Each command line must give a module that behaves as wasm-ld's does, or fail as it does, from objects and from bitcode.
func TestLinksAsWasmLd(t *testing.T) {
	clang, peer, node := testenv.Tool(t, "clang-22"), testenv.Tool(t, "wasm-ld-22"), testenv.Tool(t, "node")
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.c": peerProgram, "b.c": peerMember, "allowed": "# one\nmissing\n"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, flag := range []string{"-emit-llvm", "-fno-lto"} {
		if out, err := exec.Command(clang, "--target=wasm32", "-O1", "-w", "-c", flag, "a.c", "b.c").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	lines := []string{
		"", "b.o", "--start-lib b.o --end-lib", "--start-lib b.o --end-lib --export=lazy", "b.o b.o", "b.o b.o -z muldefs",
		"--entry shown", "-e absent", "--export=absent", "--export=absent --allow-undefined", "--export-if-defined=count",
		"--export original", "--export-dynamic", "--export-all --allow-undefined",
		"b.o --export=__wasm_call_ctors",
		"--wrap=base", "--wrap base --no-gc-sections --import-undefined", "--no-gc-sections",
		"--export=calls_missing", "--export=calls_missing --allow-undefined", "--export=calls_missing --import-undefined",
		"--export=calls_missing --allow-undefined-file=allowed", "--export=calls_missing --unresolved-symbols=ignore-all",
		"--export=calls_missing --warn-unresolved-symbols",
		"--export=calls_missing --warn-unresolved-symbols --fatal-warnings",
		"-z stack-size=4096", "-zstack-size=100", "--no-stack-first", "--no-stack-first --global-base=08192",
		"--global-base=4096", "--global-base=65536", "--global-base=131072", "--initial-heap=131072",
		"--initial-memory=262144", "--initial-memory=65536", "--initial-memory=200000",
		"--initial-memory=262144 --max-memory=131072", "--max-memory=262144", "--no-growable-memory",
		"--import-memory", "--import-memory=host,ram --export-memory", "--export-memory=ram",
		"--export-table", "--export-table --growable-table", "--import-table", "--table-base=20",
		"-s", "--strip-debug", "-s --keep-section=target_features", "--build-id", "--build-id=0x1234",
		"--features=sign-ext", "--features=sign-ext --no-check-features", "-mwasm64",
	}
	var modules, names []string
	for _, line := range lines {
		args := func(input, output string) []string {
			return slices.Concat([]string{"--no-entry", "--export=test", input, "-o", output}, strings.Fields(line))
		}
		name := strconv.Itoa(len(modules))
		out, err := exec.Command(peer, args("a.o", name)...).CombinedOutput()
		for _, input := range []string{"a.o", "a.bc"} {
			if input == "a.bc" && strings.Contains(line, "--features") { // these apply to IR, and only check objects
				continue
			}
			var log strings.Builder
			status := execute(append([]string{"ld"}, args(input, name+input)...), nil, &log, &log)
			if (status == 0) != (err == nil) {
				t.Errorf("%s %s: status %d and\n%s\nbut wasm-ld ends with %v and\n%s", input, line, status, &log, err, out)
			} else if err == nil {
				modules, names = append(modules, name+input, name), append(names, input+" "+line)
			}
		}
	}
	out, err := exec.Command(node, append([]string{"--input-type=commonjs", "-e", describeInNode}, modules...)...).CombinedOutput()
	if err != nil || len(names) < len(lines) {
		t.Fatalf("%d links; %v\n%s", len(names), err, out)
	}
	for i, seen := 0, strings.Split(string(out), "\n"); i < len(names); i++ {
		if seen[2*i] != seen[2*i+1] {
			t.Errorf("%s:\n got %s\nwant %s", names[i], seen[2*i], seen[2*i+1])
		}
	}
}
