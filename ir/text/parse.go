// Package text reads and prints the text form of LLVM IR.
//
// The reader takes the IR of LLVM 7 to 22. It skims the input once to find what is
// defined where, and then reads and verifies the globals in parallel. The printer
// writes IR for LLVM 22.
package text

import (
	"fmt"
	"strings"
	"sync"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// Options control [Parse].
type Options struct {
	Pool parallel.Pool
	// Retarget compiles IR for a 64-bit target with 32-bit pointers instead of refusing it.
	Retarget bool
}

// Parse reads and verifies a module, and registers it in sources under name.
// A fault in the input is an [*ir.Error], the same for any number of workers.
// The module and sources may refer to data, which must not change afterwards.
func Parse(sources *ir.Sources, name string, data []byte, opts Options) (m *ir.Module, err error) {
	defer normal.Catch(&err)
	p := skimmed(sources, name, data)
	f := p.file
	f.pool = opts.Pool
	if len(f.metadata.nodes) > 0 {
		sources.SetDebug(f.base, &debugReader{f.source, f.metadata.nodes})
	}
	f.module.SetTarget(f.target, opts.Retarget)
	p.defineTypes()
	p.defineGroups()

	workers := make([]*parser, opts.Pool.Size())
	workers[0] = p
	size := func(i int) int { return f.definitions[i].end - f.definitions[i].start }
	normal.Check(opts.Pool.EachBySize(len(f.definitions), size, func(worker, i int) (err error) {
		pass := "read"
		defer parallel.Blame(&pass, f.definitions[i].name)
		defer func() {
			if err != nil {
				err = workers[worker].blameComma(&f.definitions[i], err)
			}
		}()
		defer normal.Catch(&err)
		if workers[worker] == nil {
			workers[worker] = f.newParser()
		}
		workers[worker].define(&f.definitions[i])
		return nil
	}))
	for i := range f.reserved {
		p.reservedArray(&f.reserved[i])
	}
	p.customSections()
	return f.module.Finish(), nil
}

// skimmed registers an input and returns its first worker, which knows what is defined where.
func skimmed(sources *ir.Sources, name string, data []byte) *parser {
	src := decode(data)
	base, err := sources.AddText(name, src)
	if err != nil {
		normal.Check(&ir.Error{Message: err.Error()})
	}
	const bytesPerGlobal = 2000 // between what C and C++ have
	expected := len(src) / bytesPerGlobal
	f := &file{
		module: normal.NewModule(sources), base: base, source: src,
		globals: newSymbolTable[ir.Global](expected), intrinsics: map[string]*normal.Intrinsic{},
		namedTypes: newSymbolTable[namedType](0), definitions: make([]definition, 0, expected),
		groups: map[int64]*normal.Group{}, comdats: map[string]*ir.Comdat{},
	}
	f.blockAddresses = sync.OnceValue(f.findBlockAddresses)
	p := f.newParser()
	p.skim()
	return p
}

// A symbol is a name, or if that is empty a number.
type symbol struct {
	name   string
	number int64
}

func (l *lexer) symbol() symbol {
	if l.number != notNumber {
		return symbol{number: l.number}
	}
	return symbol{l.text, notNumber}
}

// A file is what all the workers know of the input. Once they start, only what has a lock changes.
type file struct {
	module *normal.Module
	pool   parallel.Pool
	source string
	base   ir.Pos
	target normal.Target

	definitions []definition
	reserved    []definition // llvm.used and its like
	globals     symbolTable[ir.Global]
	intrinsics  map[string]*normal.Intrinsic // the declared ones
	comdats     map[string]*ir.Comdat
	namedTypes  symbolTable[namedType]
	typeOrder   []*namedType
	groups      map[int64]*normal.Group
	groupStarts []int
	metadata    metadata

	blockAddresses func() map[*ir.Global]map[symbol]int
}

// A definition is the text of a function, variable or alias, from after its "=" or from its first keyword.
type definition struct {
	global     *ir.Global
	name       string
	start, end int
	body       int // of a function, the offset of its "{"
}

// A parser is one worker.
type parser struct {
	lexer
	*file
	b *normal.Builder

	depth      int   // of types and constants
	inTypeBody bool  // in the definition of a named type
	pointee    span  // of the latest type if it was a typed pointer, and otherwise empty
	space      int64 // the address space of the latest global or call
	limit      int   // where the current definition ends
	locals     locals
	tags       map[int64]*ir.AccessTag

	// Stacks and buffers that are reused, so that reading an instruction allocates nothing.
	types  []*ir.Type
	values []*ir.Value
	params []ir.ParamAttrs
	arms   []normal.Arm
	path   []int64
	attrs  ir.Attrs
	group  normal.Group
	call   normal.Call
	option string // the first metadata string among the arguments of a call
}

type span struct{ start, end int }

func (f *file) newParser() *parser {
	return &parser{lexer: lexer{src: f.source}, file: f, b: f.module.NewBuilder(), tags: map[int64]*ir.AccessTag{}}
}

func (p *parser) pos() ir.Pos { return p.base + ir.Pos(p.start) }

func (p *parser) fail(format string, args ...any) { p.b.FailAt(p.pos(), format, args...) }

// spelling returns the token as it is written, cut short for a message.
func (l *lexer) spelling() string {
	const longest = 200
	s, _, _ := strings.Cut(l.src[l.start:min(l.end, l.start+longest)], "\n")
	return strings.ToValidUTF8(s, "?")
}

func (p *parser) expected(what string) {
	switch {
	case p.kind == tokEnd:
		p.b.FailAt(p.base+ir.Pos(p.prevEnd), "unexpected end of file: expected %s", what)
	case p.strandsComma(true):
		p.b.FailAt(p.base+ir.Pos(p.prevEnd-1), strandedComma)
	case p.kind == tokInvalid && p.end == len(p.src) && strings.Contains(p.spelling(), `"`):
		p.fail("unexpected end of file in this string")
	case p.kind == tokInvalid:
		p.fail("expected %s, found %s", what, describeCharacter(p.src[p.start:]))
	}
	p.fail("expected %s, found %s", what, p.spelling())
}

func (p *parser) expect(k kind) {
	if p.kind != k {
		p.expected(fmt.Sprintf("%q", rune(k)))
	}
	p.next()
}

func (p *parser) expectWord(word string) {
	if !p.acceptWord(word) {
		p.expected("'" + word + "'")
	}
}

// more reports whether a list that ends with closer has another element, and passes the comma or the closer.
func (p *parser) more(closer kind, first bool) bool {
	if p.accept(closer) {
		return false
	}
	if !first && !p.accept(',') {
		p.expected(fmt.Sprintf("',' or %q", rune(closer)))
	}
	return true
}

// count reads a number that is not negative. One too long for an int64 is read as [ir.HugeSize].
func (p *parser) count() int64 {
	if p.kind != tokInt || p.text[0] == '-' {
		p.expected("a number")
	}
	n := p.number
	if n == notNumber {
		n = ir.HugeSize
	}
	p.next()
	return n
}

func (p *parser) parenthesizedCount() int64 {
	p.expect('(')
	n := p.count()
	p.expect(')')
	return n
}

func (p *parser) stringLiteral() string {
	if p.kind != tokString {
		p.expected("a string")
	}
	s := unescape(p.text)
	p.next()
	return s
}

// descend counts a level of recursion, which the caller takes off p.depth again.
func (p *parser) descend() {
	if p.depth++; p.depth > normal.MaxNesting {
		p.fail("types or constants nest more than %d deep", normal.MaxNesting)
	}
}
