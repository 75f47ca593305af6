package coro_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/lower/coro"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

const declarations = `
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare token @llvm.coro.id.retcon(i32)
declare i32 @llvm.coro.size.i32()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare i1 @llvm.coro.end(ptr, i1)
declare ptr @malloc(i32)
declare void @use(ptr)
`

// around returns a coroutine with one suspension, and the given code on either side of it.
func around(before, after string) string {
	return `define ptr @f(i32 %n) {
  %a = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i32 @llvm.coro.size.i32()
  %memory = call ptr @malloc(i32 %size)
  %frame = call ptr @llvm.coro.begin(token %id, ptr %memory)
  ` + before + `
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %exit [i8 0, label %resumed]
resumed:
  ` + after + `
  br label %exit
exit:
  call i1 @llvm.coro.end(ptr %frame, i1 false)
  ret ptr %frame
}` + declarations
}

func parse(t *testing.T, source string) *ir.Module {
	t.Helper()
	m, err := text.Parse(new(ir.Sources), "in.ll", []byte(source), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func printed(t *testing.T, m *ir.Module) string {
	t.Helper()
	var out bytes.Buffer
	if err := text.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheFrameHoldsOnlyWhatLivesOn(t *testing.T) {
	const (
		start = "call void @llvm.lifetime.start.p0(ptr %a)\n"
		use   = "call void @use(ptr %a)\n"
		end   = "call void @llvm.lifetime.end.p0(ptr %a)\n"
	)
	for name, c := range map[string]struct{ before, after, size string }{
		"nothing":               {"", "", "12"},
		"a parameter":           {"", "store i32 %n, ptr null", "16"},
		"a dead variable":       {"store i32 1, ptr %a", "store i32 2, ptr %a\n%x = load i32, ptr %a", "12"},
		"escaped":               {use, "", "112"},
		"escaped, but ended":    {start + use + end, start + use + end, "12"},
		"escaped, and alive":    {start + use, end, "112"},
		"a hoisted address":     {"%p = getelementptr i8, ptr %a, i32 4", start + "call void @use(ptr %p)\n" + end, "116"},
		"a released allocation": {"%sp = call ptr @llvm.stacksave.p0()\n%d = alloca i8, i32 %n\ncall void @use(ptr %d)\ncall void @llvm.stackrestore.p0(ptr %sp)", "", "12"},
	} {
		// An unsplit coroutine is the same once it has been printed.
		m := parse(t, printed(t, parse(t, around(c.before, c.after))))
		if err := coro.Lower(m); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := printed(t, m); !strings.Contains(got, "@malloc(i32 "+c.size+")") || strings.Contains(got, "llvm.coro") {
			t.Errorf("%s: want a frame of %s bytes, and no intrinsic, in\n%s", name, c.size, got)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		around("%d = alloca i8, i32 %n", "call void @use(ptr %d)"):                                        "in.ll:7:3: a coroutine cannot keep an alloca of a variable size",
		around("call token @llvm.coro.id.retcon(i32 0)", ""):                                              "in.ll:7:3: unsupported intrinsic @llvm.coro.id.retcon",
		around("call ptr @llvm.coro.begin(token %id, ptr null)", ""):                                      "in.ll:7:3: a coroutine has only one",
		around("call i8 @llvm.coro.suspend(i32 0)", ""):                                                   "in.ll:7:3: wrong arguments",
		around("call void @use(ptr @llvm.coro.size.i32)", ""):                                             "is LLVM's own, and has no address",
		"define void @f() {\ncall i8 @llvm.coro.suspend(token none, i1 true)\nret void\n}" + declarations: "in.ll:2:1: @llvm.coro.suspend needs",
	} {
		if err := coro.Lower(parse(t, source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
