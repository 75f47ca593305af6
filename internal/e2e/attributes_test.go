package e2e

// The rules of docs/attributes.md, through the whole compiler. Package opt tests them pass by pass.

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// ruleCheck matches `; RULE ir|wasm @function has|lacks REGEXP`.
var ruleCheck = regexp.MustCompile(`(?m)^; [A-Z]\d (ir|wasm) @(\w+) (has|lacks) (.*)$`)

func TestRules(t *testing.T) {
	forEachCase(t, "testdata/rules/*.ll", func(t *testing.T, source []byte) {
		input := irwasm.Bytes("rules.ll", source)
		opts := irwasm.Options{
			NoEntry: true, ExportAll: true, AllowUndefined: true, Trace: irwasm.Trace{VerifyEach: true},
		}
		optimized, err := irwasm.Optimize(t.Context(), opts, input)
		if err != nil {
			t.Fatal(err)
		}
		module, err := irwasm.Compile(t.Context(), opts, input)
		if err != nil {
			t.Fatal(err)
		}
		wat, err := wasm.Print(module.Output)
		if err != nil {
			t.Fatal(err)
		}
		checks := ruleCheck.FindAllStringSubmatch(string(source), -1)
		if len(checks) == 0 {
			t.Fatal("no checks")
		}
		for _, check := range checks {
			code := regexp.MustCompile(`(?ms)^define [^\n]*@` + check[2] + `\(.*?^}`).Find(optimized.Output)
			if check[1] == "wasm" {
				code = regexp.MustCompile(`(?m)^  \(func \$` + check[2] + `\b.*(\n   .*)*`).Find(wat)
			}
			if code == nil || regexp.MustCompile(check[4]).Match(code) != (check[3] == "has") {
				t.Errorf("%s\n%s", check[0], code)
			}
		}
	})
}

func TestVerifierRules(t *testing.T) {
	for _, test := range []struct{ rule, good, bad, complaint string }{
		{"R7", "i32 @f(i32 returned, i32)", "i32 @f(i32 returned, i32 returned)", "returned"},
		{"R7", "i64 @f(i64 returned)", "i32 @f(i64 returned)", "returned"},
		{"E6", "void @f(i8 signext)", "void @f(i8 signext zeroext)", "signext"},
		{"E6", "zeroext i1 @f()", "zeroext float @f()", "zeroext"},
		{"I9", "void @f(i32, ptr inalloca(i32))", "void @f(ptr inalloca(i32), i32)", "last"},
		{"I9", "void @f(ptr preallocated(i32), ptr preallocated(i32), i32)", "void @f(ptr inalloca(%opaque))", "size"},
		{"I9", "void @f(ptr byval(i32), ptr inalloca(i32))", "void @f(ptr byval(i32) inalloca(i32))", "inalloca"},
		{"I9", "void @f(ptr sret(i32), ptr inalloca(i32))", "void @f(ptr sret(i32) inalloca(i32))", "inalloca"},
		{"I9", "void @f(ptr nest, ptr inalloca(i32))", "void @f(ptr nest inalloca(i32))", "inalloca"},
	} {
		read := func(declaration string) error {
			_, err := irwasm.Optimize(t.Context(), irwasm.Options{},
				irwasm.Bytes("f.ll", []byte("%opaque = type opaque\ndeclare "+declaration)))
			return err
		}
		if err := read(test.good); err != nil {
			t.Errorf("%s: %s: %v", test.rule, test.good, err)
		}
		if err := read(test.bad); err == nil ||
			!strings.Contains(strings.SplitN(err.Error(), "\n", 2)[0], test.complaint) {
			t.Errorf("%s: %s: got %v, want an error about %s", test.rule, test.bad, err, test.complaint)
		}
	}
}

func TestInallocaFromMSVC(t *testing.T) {
	for _, level := range []string{"-O0", "-O2"} {
		t.Run("clang"+level, func(t *testing.T) {
			source, err := exec.Command(testenv.Tool(t, "clang-22"), "--target=i686-pc-windows-msvc",
				level, "-Dcheck=test",
				"-fno-exceptions", "-fno-rtti", "-S", "-emit-llvm", "testdata/frontends/inalloca.cpp", "-o", "-").Output()
			if err != nil {
				t.Fatal(err)
			}
			expectAtEveryLevel(t, 42, irwasm.Bytes("inalloca.ll", source))
		})
	}
}

func TestRemarksExplainCopies(t *testing.T) {
	var remarks strings.Builder
	for _, file := range []string{"testdata/rules/byval.ll", "testdata/rules/ext.ll"} {
		result, err := irwasm.Compile(t.Context(),
			irwasm.Options{NoEntry: true, ExportAll: true, AllowUndefined: true, Remarks: true}, irwasm.File(file))
		if err != nil {
			t.Fatal(err)
		}
		for _, remark := range result.Remarks {
			remarks.WriteString(remark.Error() + "\n")
		}
	}
	for _, want := range []string{
		`copy of argument 1 of @take is removed: the operand is a temporary`,
		`copy of argument 1 of @take stays: the callee's body is not known, and the operand is not a temporary`,
		`copy of argument 1 of @pick is removed: the callee only reads it`,
		`argument 1 of @sum is not copied`,
		`extension of the result of @low_byte is dropped`,
	} {
		if !strings.Contains(remarks.String(), want) {
			t.Errorf("no remark says %q in:\n%s", want, &remarks)
		}
	}
}
