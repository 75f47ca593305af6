package main

import (
	"os"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir/llir"
	"github.com/irwasm/irwasm/runtime/wasmtest"
)

func TestPrograms(t *testing.T) {
	orbit, err := os.ReadFile("testdata/orbit.pebble")
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ name, source, want string }{
		// A circle of radius 1 at speed 1 takes 2π.
		{
			"orbit", string(orbit),
			"Earth came round in 629 steps\nBody{name: Earth, at: Vec{x: 1, y: 0}, speed: Vec{x: 0, y: 1}}\n",
		},
		{
			"arithmetic", `fn main() { print(1 + 2 * 3 - -4, 7 / 2, -7 % 4, 1.5 * float(3), int(2.9), 5000000000); }`,
			"11 3 -3 4.5 2 5000000000\n",
		},
		{"recursion", `
			fn fib(n: int): int { if n < 2 { return n; } else { return fib(n - 1) + fib(n - 2); } }
			fn main() { print(fib(20)); }`, "6765\n"},
		{"loops and scopes", `
			fn main() {
				let i = 1; let line = "";
				while i <= 5 {
					let word = ".";
					if i % 3 == 0 { word = "fizz"; } else if i % 5 == 0 { let word = "unseen"; }
					line = line + word; i = i + 1;
				}
				print(line, len(line), line == "..fizz..", "a" > "b");
			}`, "..fizz.. 8 true false\n"},
		{"short circuits", `
			fn strlen(b: bool): bool { print("called"); return b; }
			fn main() { let b = true; b = false && strlen(true); print(b, true || strlen(true), true && !strlen(false)); }`,
			"called\nfalse true true\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			m, err := translate(test.name, test.source)
			if err != nil {
				t.Fatal(err)
			}
			for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2} {
				p := wasmtest.Compile(t, irwasm.Options{Level: level}, irwasm.IR(llir.Module(m)))
				if got := p.Run(); got != test.want {
					t.Errorf("got %q, want %q", got, test.want)
				}
			}
		})
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		`fn main() { print(1 + "a"); }`:          "p:1:23: expected int, found string",
		`fn main() { print(1 && true); }`:        "p:1:21: && does not work on int",
		`fn main() { x = 1; }`:                   "p:1:13: unknown name x",
		`fn f(): int { if true { return 1; } }`:  "p:1:4: f can end without returning int",
		`fn f() {} fn g() { let x = f(); }`:      "p:1:28: this call has no result",
		`struct P { x: int } fn f(p: P) { p.y }`: "p:1:36: P has no field y",
		`fn f(a: int) { f(); }`:                  "p:1:17: too few values: expected 1",
		`fn f() {`:                               `p:1:9: expected a name, found ""`,
	} {
		if _, err := translate("p", source); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}
