package standalone_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers returns the row of each package in the architecture's table.
func layers() map[string]int {
	_, table, _ := strings.Cut(string(must(os.ReadFile(root+"/docs/architecture.md"))), "| Packages | Job |")
	rows := map[string]int{}
	for i, row := range regexp.MustCompile(`(?m)^\|([^|]*)\|`).FindAllStringSubmatch(table, -1) {
		for _, name := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(row[1], -1) {
			rows[name[1]] = i
		}
	}
	return rows
}

// layerOf puts a package that is internal to another in that one's row.
func layerOf(rows map[string]int, name string) (int, bool) {
	name, _, _ = strings.Cut(name, "/internal/")
	for pattern, row := range rows {
		if folder, isTree := strings.CutSuffix(pattern, "..."); name == pattern || isTree && strings.HasPrefix(name, folder) {
			return row, true
		}
	}
	return 0, false
}

func TestImportsPointUp(t *testing.T) {
	rows := layers()
	listing := output(t, root, nil, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	listing = strings.NewReplacer(modulePath+"/", "@", modulePath, "@.").Replace(listing)
	for line := range strings.Lines(listing) {
		names := slices.DeleteFunc(strings.Fields(line), func(name string) bool { return name[0] != '@' })
		own, listed := layerOf(rows, names[0][1:])
		if !listed {
			t.Errorf("docs/architecture.md does not list %s", names[0][1:])
		}
		for _, imported := range names[1:] {
			if row, _ := layerOf(rows, imported[1:]); listed && row > own {
				t.Errorf("%s imports %s, which stands below it", names[0][1:], imported[1:])
			}
		}
	}
}

func TestWhatStandsAlone(t *testing.T) {
	for name, foreign := range map[string]string{
		".":           "tetratelabs/wazero|llir/llvm|wasm-tools-go",
		"./abi/iface": modulePath + "/(ir|opt|wasmgen|internal|runtime)",
	} {
		if found := regexp.MustCompile(foreign).FindString(output(t, root, nil, "go", "list", "-deps", name)); found != "" {
			t.Errorf("%s depends on %s", name, found)
		}
	}
}
