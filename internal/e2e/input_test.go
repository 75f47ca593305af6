package e2e

//go:generate llvm-as-22 testdata/archive/twice.ll
//go:generate llvm-as-22 testdata/archive/fmod.ll
//go:generate llvm-as-22 testdata/archive/unsupported.ll

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

const archiveUser = `
@operand = global double 7.0
declare i32 @twice(i32)

define i32 @test() {
  %x = load volatile double, ptr @operand
  %rest = frem double %x, 3.0
  %n = fptosi double %rest to i32
  %result = call i32 @twice(i32 %n)
  ret i32 %result
}`

// archiveMembers returns the files of testdata/archive in one form, IR text that they need, and a file that is no code.
func archiveMembers(t *testing.T, suffix string) [][]byte {
	members := [][]byte{[]byte("; a comment\n@factor = global i32 2"), []byte("Read me.")}
	for _, name := range []string{"twice", "fmod", "unsupported"} {
		data, err := os.ReadFile(filepath.Join("testdata", "archive", name+suffix))
		if err != nil {
			t.Fatal(err)
		}
		members = append(members, data)
	}
	return members
}

// plainArchive has no index, and the names of its members say nothing of their contents.
func plainArchive(members ...[]byte) []byte {
	archive := []byte("!<arch>\n")
	for i, data := range members {
		archive = fmt.Appendf(archive, "%-48s%-10d`\n%s%s", fmt.Sprintf("%d.o/", i), len(data),
			data, "\n"[:len(data)%2])
	}
	return archive
}

func linkWithArchive(t *testing.T, user string, archive []byte) (*irwasm.Result, error) {
	opts := irwasm.Options{NoEntry: true, Exports: []string{"test"}}
	return irwasm.Compile(t.Context(), opts, irwasm.Bytes("user.ll", []byte(user)), irwasm.Bytes("lib.a", archive))
}

func checkLazyArchive(t *testing.T, archive []byte) {
	result, err := linkWithArchive(t, archiveUser, archive)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := engines.Wazero.Test(result.Output, 0); err != nil || got.Value != 2*(7+3) {
		t.Errorf("got %d and error %v", got.Value, err)
	}
	_, err = linkWithArchive(t,
		"declare void @unsupported()\ndefine void @test() {\n call void @unsupported()\n ret void }", archive)
	if err == nil || !strings.HasPrefix(err.Error(), "lib.a(4.o):") ||
		!strings.Contains(err.Error(), "unsupported asm") {
		t.Errorf("got error %v", err)
	}
}

func TestArchivesOfIR(t *testing.T) {
	for _, suffix := range []string{".bc", ".ll"} {
		t.Run(suffix, func(t *testing.T) { checkLazyArchive(t, plainArchive(archiveMembers(t, suffix)...)) })
	}
	for name, flags := range map[string]string{"llvm-ar with an index": "rcs", "llvm-ar without an index": "rcS"} {
		t.Run(name, func(t *testing.T) {
			dir, args := t.TempDir(), []string{flags, "lib.a"}
			for i, data := range archiveMembers(t, ".bc") {
				args = append(args, fmt.Sprintf("%d.o", i))
				if err := os.WriteFile(filepath.Join(dir, args[len(args)-1]), data, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			runTool(t, dir, "llvm-ar-22", args...)
			archive, err := os.ReadFile(filepath.Join(dir, "lib.a"))
			if err != nil {
				t.Fatal(err)
			}
			checkLazyArchive(t, archive)
		})
	}
}

// Each member of this chain is needed only by the code that is generated for the one before it.
func TestIRIsCompiledOnce(t *testing.T) {
	const globals = "@x = weak global double 2.0\n@n = weak global i128 -7\n"
	caller := func(head, instructions string) []byte {
		return fmt.Appendf(nil, "%sdefine %s {\n%%x = load volatile double, ptr @x\n%%n = load volatile i128, ptr @n\n%s\n}",
			globals, head, instructions)
	}
	math := func(name, operation string) []byte {
		return caller("double @"+name+"(double)", "%y = "+operation+"\n%r = fadd double %y, 1.0\nret double %r")
	}
	members := plainArchive(
		caller("double @__floattidf(i128)", "ret double 37.0"),
		math("exp", "sitofp i128 %n to double"),
		math("tan", "call double @llvm.exp.f64(double %x)"),
		math("cos", "call double @llvm.tan.f64(double %x)"),
		math("sin", "call double @llvm.cos.f64(double %x)"))
	main := caller("i32 @test()", "%y = call double @llvm.sin.f64(double %x)\n%r = fptosi double %y to i32\nret i32 %r")
	begun := map[string]int{}
	opts := irwasm.Options{NoEntry: true, Exports: []string{"test"}, Progress: func(p irwasm.Progress) {
		if p.Total == 0 {
			begun[p.Stage]++
		}
	}}
	if got := outcomeOf(moduleOf(t, opts, irwasm.Bytes("main.ll", main), irwasm.Bytes("lib.a", members))); got != "result 41" {
		t.Errorf("got %s, want 41", got)
	}
	if begun["read"] != 1 || begun["generate"] != 1 {
		t.Errorf("the stages began %v times", begun)
	}
}

func TestExportAllIsOnlyWhatTheInputsDefine(t *testing.T) {
	result, err := irwasm.Compile(t.Context(), irwasm.Options{ExportAll: true, Strip: true},
		irwasm.Bytes("main.ll", []byte("define i32 @main() { ret i32 0 }")))
	if err != nil {
		t.Fatal(err)
	}
	if module := string(result.Output); !strings.Contains(module, "\x04main") ||
		strings.Contains(module, "__main_void") {
		t.Errorf("got the module %q", module)
	}
}

func TestNativeMembers(t *testing.T) {
	elf := []byte("\x7fELF\x02\x01\x01")
	result, err := linkWithArchive(t, archiveUser, plainArchive(append(archiveMembers(t, ".bc"), elf, elf)...))
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Warnings) != 1 ||
		!strings.HasPrefix(result.Warnings[0].Error(), "lib.a: ignoring its native objects (ELF)") {
		t.Errorf("got warnings %v", result.Warnings)
	}
}

func TestWrongKindsOfInput(t *testing.T) {
	named := func(data string) irwasm.Input { return irwasm.Bytes("in", []byte(data)) }
	for _, test := range []struct {
		input irwasm.Input
		want  string
	}{
		{
			named("\x7fELF\x02\x01\x01\x00"),
			"in: this is a native object or executable (ELF): compile its source to IR for wasm32",
		},
		{named("\xcf\xfa\xed\xfe\x0c\x00\x00\x01"), "in: this is a native object or executable (Mach-O)"},
		{named("\x64\x86\x07\x00\x00\x00\x00\x00"), "in: this is a native object or executable (COFF)"},
		{
			named("\x00asm\x01\x00\x00\x00"),
			"in: a linked module, not a relocatable object: it has no linking section. Run it alone",
		},
		{named("BC\xc0\xde"), "in: malformed bitcode: the file is cut short"},
		{irwasm.File("testdata"), "testdata: this is a directory: name the files in it"},
	} {
		if _, err := irwasm.Compile(t.Context(), irwasm.Options{}, test.input); err == nil ||
			!strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("got error %v, want %q", err, test.want)
		}
	}
}
