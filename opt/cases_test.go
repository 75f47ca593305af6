package opt_test

// Each file of testdata is a module with comments of two forms:
//
//	; passes: sroa,simplify
//	; @name has|lacks REGEXP
//
// A check is about the global as printed after the passes last named, and may start with
// the name of the rule that it pins. Every external function of scalars must also refine
// what it was, unless the file says "; not run". Weak functions stand for code that cannot be seen.

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/refine"
	"github.com/irwasm/irwasm/opt"
)

var checkLine = regexp.MustCompile(`^; (?:[A-Z]\d )?@(\S+) (has|lacks) (.*)$`)

func TestCases(t *testing.T) {
	files, err := filepath.Glob("testdata/*.ll")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			source, output := string(data), ""
			subject, err := refine.New(source)
			if err != nil || subject.Trials() == 0 && !strings.Contains(source, "\n; not run") {
				t.Fatal("no function is defined on any input", err)
			}
			for line := range strings.SplitSeq(source, "\n") {
				if list, ok := strings.CutPrefix(line, "; passes: "); ok {
					passes := strings.Split(list, ",")
					output = optimized(t, source, passes...)
					if found := subject.Check(refine.Plan{Passes: passes}); found != nil {
						t.Errorf("%s: %v", line, found)
					}
				} else if check := checkLine.FindStringSubmatch(line); check != nil {
					code := definition(output, check[1])
					if regexp.MustCompile("(?s)"+check[3]).MatchString(code) != (check[2] == "has") ||
						code == "" && check[3] != "." {
						t.Errorf("%s\n%s", line, code)
					}
				} else if strings.HasPrefix(line, "; @") {
					t.Errorf("malformed check: %s", line)
				}
			}
		})
	}
}

// definition returns the text of a global, with a function's attributes in place.
func definition(module, name string) string {
	name = regexp.QuoteMeta(name)
	code := regexp.MustCompile(`(?ms)^define [^\n]*@` + name + `\(.*?^}|^@` + name + ` = [^\n]*`).FindString(module)
	return regexp.MustCompile(`#\d+`).ReplaceAllStringFunc(code, func(group string) string {
		return regexp.MustCompile(`attributes ` + group + ` = \{ (.*) \}`).FindStringSubmatch(module)[1]
	})
}

func TestEveryPassHasCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.ll")
	var all []byte
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, data...)
	}
	for _, name := range opt.PassNames() {
		if !regexp.MustCompile(`(?m)^; passes: (.*,)?` + name + `(,|$)`).Match(all) {
			t.Errorf("testdata has no case for the pass %s", name)
		}
	}
}
