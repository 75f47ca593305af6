package wasmgen_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// TestCases runs @test of each file in testdata under every configuration. Its first line is
// "; expect: N". A line "; has: REGEXP" or "; lacks: REGEXP" is about the optimized
// code of the next function, with "; " between its instructions.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.ll")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			source := string(data)
			first, _, _ := strings.Cut(source, "\n")
			for name, cfg := range configs {
				instance := instantiate(t, build(t, parse(t, source), cfg, "test"), cfg.Features)
				if got := "; expect: " + strconv.Itoa(int(int32(call(t, instance, "test")))); got != first {
					t.Errorf("%s: got %q, want %q", name, got, first)
				}
			}
			checkPatterns(t, source)
		})
	}
}

var checkedFunction = regexp.MustCompile(`(?m)((?:^; (?:has|lacks): .*\n)+)define .*?@(\w+)`)

func checkPatterns(t *testing.T, source string) {
	for _, match := range checkedFunction.FindAllStringSubmatch(source, -1) {
		name := match[2]
		code := instructions(t, build(t, parse(t, source), fast, name), name)
		for line := range strings.Lines(match[1]) {
			kind, pattern, _ := strings.Cut(strings.TrimSpace(line), ": ")
			if regexp.MustCompile(pattern).MatchString(code) != (kind == "; has") {
				t.Errorf("@%s%s: %s\nbut it is: %s", name, kind, pattern, code)
			}
		}
	}
}

// instructions returns the code of a function on one line.
func instructions(t *testing.T, module []byte, name string) string {
	t.Helper()
	printed, err := wasm.Print(module)
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(printed), "\n  (func $"+name+" ")
	body, _, _ = strings.Cut(body, "\n  (")
	var list []string
	for _, line := range strings.Split(body, "\n")[1:] {
		line, _, _ = strings.Cut(line, ";;")
		if line = strings.TrimSpace(line); line != "" && line != ")" && !strings.HasPrefix(line, "(local") {
			list = append(list, line)
		}
	}
	return strings.TrimRight(strings.Join(list, "; "), ")")
}
