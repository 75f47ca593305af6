package pipeline

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/irwasm/irwasm/wasmgen/debuginfo"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// surveyVariables notes what the source says, before any pass changes the code.
func (c *compilation) surveyVariables() (err error) {
	if c.Debug {
		c.survey, err = debuginfo.NewSurvey(c.module, c.pool, c.optimizes())
	}
	return err
}

// addLines gives the module its debug sections, and makes its source map.
func (c *compilation) addLines() (err error) {
	debug := c.debug
	if c.Debug && !c.Strip {
		c.out.Bytes, err = debug.AppendDWARF(c.out.Bytes)
	}
	if c.SourceMap == "" || err != nil {
		return err
	}
	folder, name := filepath.Split(c.SourceMap)
	c.out.SourceMap, err = dwarf.SourceMap(debug.Files, debug.Funcs, debug.CodeOffset, func(f dwarf.SourceFile) string {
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
