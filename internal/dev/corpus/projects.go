package corpus

// Whole projects, which are built by their own build systems.

import (
	"embed"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed testdata/projects
var projectFiles embed.FS

// A Project is a tree of sources with a script that builds it and runs its tests.
type Project struct {
	Name string
	// Source returns the folder of the sources, which must not be changed.
	Source   func() (string, error)
	packages []string
	corpus   *Corpus
}

// Projects returns the projects that are to build with only the compiler's name changed.
func (c *Corpus) Projects() []Project {
	debian := func(name, archive, sha256 string) func() (string, error) {
		return func() (string, error) { return c.debianSource(name, archive, sha256) }
	}
	return []Project{
		{"zlib", debian("zlib", "1.2.13.dfsg.orig.tar.bz2",
			"71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1"), []string{"make"}, c},
		{"pugixml", debian("pugixml", "1.13.orig.tar.gz",
			"5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1"), []string{"cmake"}, c},
		{"tinyxml2", debian("tinyxml2", "9.0.0+dfsg.orig.tar.xz",
			"96510f47a5db537f70dff3e83dd71fd2180cbba4aa76c589a549467e7f34bc9b"), []string{"cmake"}, c},
		{"lua", debian("lua5.1", "5.1.5.orig.tar.gz",
			"2640fc56a795f29d28ef15e13c34a47e223960b0240e8cb0a82d9b0738695333"),
			[]string{"golang-github-yuin-gopher-lua-dev"}, c},
		// The first releases that know of WASI are 3.41's.
		{"sqlite", debian("sqlite3", "3.46.1.orig.tar.xz",
			"d0cdd2ece271b29e7ce18095745d892517ee26d0f270065b3a25c2e9eb11639c"), []string{"gcc", "tcl"}, c},
		c.Crate(),
	}
}

// Crate returns a project for cargo that uses serde_json and regex.
func (c *Corpus) Crate() Project {
	source := func() (string, error) {
		own, err := c.embedded(projectFiles, "projects")
		return filepath.Join(own, "records"), err
	}
	return Project{"records", source, []string{"librust-serde-json-dev", "librust-regex+default-dev"}, c}
}

// Catch2 returns the folder of Catch2 as one source file and one header.
func (c *Corpus) Catch2() (string, error) {
	tree, err := c.debianSource("catch2", "3.7.1.orig.tar.gz",
		"c991b247a1a0d7bb9c39aa35faf0fe9e19764213f28ffba3109388e62ee0269c")
	return filepath.Join(tree, "extras"), err
}

// Unpack copies the sources to dir, which must not exist.
func (p Project) Unpack(dir string) error {
	if _, err := p.corpus.versions(p.packages); err != nil {
		return err
	}
	source, err := p.Source()
	if err == nil {
		_, err = Command{"cp", "-R", "-p", source, dir}.Run("")
	}
	return err
}

// Test builds and tests the project in dir, which must not exist, and returns what that printed.
func (p Project) Test(irwasm, dir string) (string, error) {
	script, err := projectFiles.ReadFile("testdata/projects/" + p.Name + ".sh")
	if err != nil {
		return "", err
	}
	if err := p.Unpack(dir); err != nil {
		return "", err
	}
	cmd := exec.Command("sh", "-exc", "irwasm() { \"$IRWASM\" \"$@\"; }\n"+string(script))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "IRWASM="+irwasm, "CC="+irwasm+" cc", "CXX="+irwasm+" c++")
	out, err := cmd.CombinedOutput()
	return string(out), err
}
