package dwarf

import "encoding/json"

// SourceMap returns an ECMA-426 source map, in which a module is one line and a column is an offset in its file.
// The funcs are by rising address; the content of the code section starts at codeOffset.
func SourceMap(files []SourceFile, funcs []*Code, codeOffset uint32, urlOf func(SourceFile) string) ([]byte, error) {
	var m mappings
	for _, f := range funcs {
		start := codeOffset + f.Address
		for _, l := range f.Lines {
			l.Offset += start
			m.add(l)
		}
		if len(f.Lines) > 0 {
			m.add(Line{Offset: start + f.Size})
		}
	}
	sources := make([]string, len(files))
	for i, f := range files {
		sources[i] = urlOf(f)
	}
	return json.Marshal(struct {
		Version  int      `json:"version"`
		Sources  []string `json:"sources"`
		Names    []string `json:"names"`
		Mappings string   `json:"mappings"`
	}{3, sources, []string{}, string(m.text)})
}

type mappings struct {
	text []byte
	last [4]uint32 // each field is written as its difference from the one before
}

// add appends a segment. That of code without a line has only an offset.
func (m *mappings) add(l Line) {
	if len(m.text) > 0 {
		m.text = append(m.text, ',')
	}
	fields := []uint32{l.Offset, l.File, l.Line - 1, max(l.Column, 1) - 1}
	if l.Line == 0 {
		fields = fields[:1]
	}
	for i, field := range fields {
		m.text, m.last[i] = appendVLQ(m.text, int64(field)-int64(m.last[i])), field
	}
}

// appendVLQ appends a sign and a magnitude in base 64, five bits at a time from the lowest.
func appendVLQ(b []byte, n int64) []byte {
	const digits, more = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 32
	if n <<= 1; n < 0 {
		n = -n | 1
	}
	for ; n >= more; n /= more {
		b = append(b, digits[more+n%more])
	}
	return append(b, digits[n])
}
