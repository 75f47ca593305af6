package pipeline

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// addLines gives the module its debug sections, and makes its source map.
func (c *compilation) addLines() (err error) {
	lines := c.lines
	if c.Debug && !c.Strip && (len(lines.Files) > 0 || !c.Linker.Plain) {
		c.out.Bytes = lines.AppendDWARF(c.out.Bytes, lines.Functions)
	}
	if c.SourceMap == "" {
		return nil
	}
	folder, name := filepath.Split(c.SourceMap)
	c.out.SourceMap, err = lines.SourceMap(lines.Functions, lines.CodeOffset, func(f wasm.SourceFile) string {
		return pathURL(relativeTo(folder, filepath.FromSlash(f.Path())))
	})
	c.out.Bytes = wasm.AppendSourceMapURL(c.out.Bytes, pathURL(name))
	return err
}

// relativeTo returns the way from folder to path, or path itself if there is none.
func relativeTo(folder, path string) string {
	from, fromErr := filepath.Abs(folder)
	to, toErr := filepath.Abs(path)
	if relative, err := filepath.Rel(from, to); err == nil && fromErr == nil && toErr == nil {
		return relative
	}
	return path
}

// pathURL escapes a path, and with it any colon that would pass for the end of a scheme.
func pathURL(path string) string {
	return strings.ReplaceAll((&url.URL{Path: filepath.ToSlash(path)}).EscapedPath(), ":", "%3A")
}
