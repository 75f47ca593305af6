package corpus

import (
	"path/filepath"
	"slices"
)

// LibraryIR returns the bitcode, with debug metadata, of the library that the benchmark "zlib" or "sqlite" uses.
// It also returns clang's flags for a file that includes its header.
func (c *Corpus) LibraryIR(name string) (paths, flags []string, err error) {
	sources, flags, err := c.benchmarkUnits(name, name+".c")
	if err != nil {
		return nil, nil, err
	}
	compile := slices.DeleteFunc(clang(), func(arg string) bool { return arg == "-S" }).With("-g", "-c").With(flags...)
	for _, source := range sources[1:] {
		out := filepath.Base(source) + ".bc"
		path, err := c.build(out, clangPackages(), compile.With(source, "-o", out))
		if err != nil {
			return nil, nil, err
		}
		paths = append(paths, path)
	}
	return paths, flags, nil
}
