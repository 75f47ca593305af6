package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/fixtures"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

// TestDocsOfBindings follows each page as a reader would. A block whose first line is a comment with
// a file's name is that file. The blocks of commands must print what their comments say after "prints".
func TestDocsOfBindings(t *testing.T) {
	var (
		block   = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
		file    = regexp.MustCompile(`^(?://|#) ([\w/]+\.\w+)\n`)
		printed = regexp.MustCompile(`# prints (.*)`)
	)
	tools := t.TempDir()
	for name, path := range map[string]string{
		"clang": testenv.Tool(t, "clang-22"), "jco": fixtures.Package(t, ".bin/jco"),
	} {
		if err := os.Symlink(path, filepath.Join(tools, name)); err != nil {
			t.Fatal(err)
		}
	}
	for _, page := range []string{"bindings.md", "bind-files.md", "references.md"} {
		dir, script, want := fixtures.GoModule(t), `PATH=$0:$PATH`+"\n", ""
		fixtures.Write(t, dir, "package.json", []byte(`{"type": "module"}`))
		for _, b := range block.FindAllStringSubmatch(string(fixtures.Read(t, "../../docs/"+page)), -1) {
			if name := file.FindStringSubmatch(b[2]); name != nil {
				fixtures.Write(t, dir, name[1], []byte(b[2]))
			} else if b[1] == "sh" {
				script += b[2]
			}
		}
		for _, line := range printed.FindAllStringSubmatch(script, -1) {
			want += line[1] + "\n"
		}
		if got := fixtures.Run(t, dir, "sh", "-ec", script, tools); want == "" || !strings.HasPrefix(got, want) {
			t.Errorf("%s: the commands print\n%swant\n%s", page, got, want)
		}
	}
}
