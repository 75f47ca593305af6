package corpus

// The outside sources that are built as programs.

import (
	"fmt"
	"path/filepath"
	"strings"
)

// gccSources returns a folder that holds zlib and the torture suite, as they lie in GCC's tree.
func (c *Corpus) gccSources() (string, error) {
	archives, _ := filepath.Glob("/usr/src/gcc-12/gcc-12*.tar.xz") // if there is none, build says what to install
	extract := Command{"tar", "-C", "gcc", "--strip-components=1", "-xf"}.With(archives...)
	return c.build("gcc", []string{"gcc-12-source"},
		Command{"mkdir", "gcc"}, extract.With("--wildcards", "*/zlib/*", "*/gcc.c-torture/execute/*"))
}

// luaSources returns the folder of Lua's release.
func (c *Corpus) luaSources() (string, error) {
	return c.debianSource("lua5.4", "5.4.4.orig.tar.gz",
		"164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61")
}

// sqliteSources returns a folder that holds SQLite's amalgamation: sqlite3.c and sqlite3.h.
func (c *Corpus) sqliteSources() (string, error) {
	tree, err := c.debianSource("sqlite3", "3.40.1.orig.tar.xz",
		"aaa776260ab4dc976db34aa7891819484c8676b5b2783123ebc6301e2ca5d655")
	if err != nil {
		return "", err
	}
	return c.build("amalgamation", []string{"clang-22", "make", "tcl"},
		Command{"make", "-f", filepath.Join(tree, "main.mk"), "TOP=" + tree, "BCC=clang-22", "sqlite3.c"},
		Command{"mkdir", "amalgamation"}, Command{"mv", "sqlite3.c", "sqlite3.h", "amalgamation"})
}

// debianSource returns a folder with the upstream source of a package that Debian ships only compiled.
// The archive comes from the mirror that apt uses, which the address of any package shows.
func (c *Corpus) debianSource(name, archive, sha256 string) (string, error) {
	return c.cached(name, sha256, func(scratch string) error {
		listing, err := Command{"apt-get", "download", "--print-uris", "lua5.4"}.Run(scratch)
		if err != nil {
			return err
		}
		mirror, _, _ := strings.Cut(strings.TrimPrefix(listing, "'"), "/pool/")
		url := fmt.Sprintf("%s/pool/main/%s/%s/%[3]s_%s", mirror, name[:1], name, archive)
		return RunAll(scratch, []Command{
			{"/usr/lib/apt/apt-helper", "download-file", url, archive, "SHA256:" + sha256},
			{"mkdir", name},
			{"tar", "-C", name, "--strip-components=1", "-xf", archive},
		})
	})
}
