package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/irwasm/irwasm"
)

func TestBuildIsReusedUntilAnythingChanges(t *testing.T) {
	t.Setenv("IRWASM_CACHE", t.TempDir()+"/cache")
	t.Chdir(t.TempDir())
	save := func(path, text string, modified time.Time) {
		t.Helper()
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil || os.Chtimes(path, modified, modified) != nil {
			t.Fatal(err)
		}
	}
	long := time.Unix(1, 0) // the same time and size each time, so only the content tells
	program := func(n int) string {
		return fmt.Sprintf("declare i32 @f()\ndefine i32 @test() {\n%%f = call i32 @f()\n%%r = add i32 %%f, %d\n"+
			"ret i32 %%r\n}\n;%s", n, strings.Repeat("-", slowInput))
	}
	library := func(n int) string {
		text := fmt.Sprintf("define i32 @f() {\nret i32 %d\n}\n", n)
		return fmt.Sprintf("!<arch>\n%-48s%-10d`\n%s", "f.ll/", len(text), text) + strings.Repeat("\n", len(text)%2)
	}
	opts := irwasm.Options{
		NoEntry: true, Exports: []string{"test"}, Libraries: []string{"f"}, LibraryDirs: []string{"first", "."},
	}
	build := func(why string, wantReuse bool) {
		t.Helper()
		got, err := compileJob([]string{"a.ll"})(t.Context(), opts, irwasm.File("a.ll"))
		want, wantErr := irwasm.Compile(t.Context(), opts, irwasm.File("a.ll"))
		if err != nil || wantErr != nil {
			t.Fatal(why, err, wantErr)
		}
		if reused := got.Files == nil; reused != wantReuse || !bytes.Equal(got.Output, want.Output) {
			t.Errorf("%s: reused is %v, and the module is right: %v", why, reused, bytes.Equal(got.Output, want.Output))
		}
	}
	save("libf.a", library(1), long)
	for why, change := range map[string]func(){
		"input":   func() { save("a.ll", program(2), long) },
		"library": func() { save("libf.a", library(2), long) },
		"option":  func() { opts.Strip = true },
	} {
		save("a.ll", program(len(why)+2), long)
		build("before the "+why, false)
		change()
		build(why, false)
		build("after the "+why, true)
	}
	if err := os.Mkdir("first", 0o700); err != nil {
		t.Fatal(err)
	}
	save("first/libf.a", library(3), long)
	build("an earlier library", false)
	save("a.ll", program(1), time.Now().Add(time.Hour))
	build("a file that may be changing", false)
	build("the same again", false)
}
