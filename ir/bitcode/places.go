package bitcode

import (
	"cmp"
	"fmt"
	"sort"
	"strconv"
	"strings"
)

// This file says what is at a position. It reads a body again when it is first asked about it.

// details are the places and the debug metadata of one body. Of a malformed one they cover a part.
type details struct {
	instructions []place
	metadata     *metadata // nil if it cannot be read
	subprogram   uint64    // the number of a node
}

// A place is an instruction and its source location.
type place struct {
	offset           int
	code             uint64
	line, column     uint64
	scope, inlinedAt uint64 // one more than the number of a node, or 0
}

// globalAt returns the index of the global whose record is at offset, or -1.
func (im *image) globalAt(offset int) int {
	i, found := sort.Find(len(im.globals), func(i int) int { return offset - offsetOf(im.globals[i].pos) })
	if !found {
		return -1
	}
	return i
}

// bodyAt returns the index of the function whose body holds offset, or -1.
func (im *image) bodyAt(offset int) int {
	i := sort.Search(len(im.defined), func(i int) bool { return offsetOf(im.globals[im.defined[i]].body.end) > offset })
	if i == len(im.defined) || offset < offsetOf(im.globals[im.defined[i]].body.start) {
		return -1
	}
	return im.defined[i]
}

// instructionAt returns the index of the first instruction that is not before offset.
func (d *details) instructionAt(offset int) (i int, ok bool) {
	i = sort.Search(len(d.instructions), func(i int) bool { return d.instructions[i].offset >= offset })
	return i, i < len(d.instructions)
}

func (im *image) describe(offset int) string {
	if i := im.globalAt(offset); i >= 0 {
		return im.nameOf(i)
	}
	function := im.bodyAt(offset)
	if function < 0 {
		return "the module"
	}
	d := im.detailsOf(function)
	i, ok := d.instructionAt(offset)
	if !ok {
		return im.nameOf(function)
	}
	what := cmp.Or(instructionKindOf(d.instructions[i].code).name, "unknown")
	if at := im.Node(im.Location(offset)); at.Line > 0 {
		what += fmt.Sprintf(", from %s:%d", im.Node(im.Node(at.Scope).File).Name, at.Line)
	}
	return fmt.Sprintf("%s, instruction %d (%s)", im.nameOf(function), i+1, what)
}

func (im *image) nameOf(global int) string {
	if name := im.globals[global].name; name != "" {
		return "@" + strings.TrimPrefix(name, "\x01")
	}
	return "unnamed global " + strconv.Itoa(global)
}

func (im *image) detailsOf(function int) *details {
	d, ok := im.details.Load(function)
	if !ok {
		d, _ = im.details.LoadOrStore(function, im.readDetails(&im.globals[function]))
	}
	return d.(*details)
}

func (im *image) readDetails(g *global) *details {
	d := &details{subprogram: noNode}
	var b body
	// Whatever is wrong here is either reported by Parse or only in the debug metadata.
	_ = attempt(func() { b.split(&im.stream, g.body, true) })
	d.addPlaces(&b)
	_ = attempt(func() {
		module, err := im.metadata()
		if err != nil {
			return
		}
		d.metadata = im.indexMetadata(b.metadata, module)
		for c := im.open(b.attachments); c.nextRecord(); {
			if len(c.ops)%2 == 0 {
				d.subprogram = attached(c.ops, im.kinds.debug)
			}
		}
	})
	return d
}

func (d *details) addPlaces(b *body) {
	var latest place
	for _, kept := range b.records {
		switch rec := b.cursor.recall(kept); {
		case !isDebugRecord(rec.code) && rec.code != bodyBundle:
			d.instructions = append(d.instructions, place{offset: offsetOf(rec.pos), code: rec.code})
		case len(d.instructions) > 0 && (rec.code == bodyLocation || rec.code == bodySameLocation):
			if rec.code == bodyLocation {
				latest = place{line: rec.op(0), column: rec.op(1), scope: rec.op(2), inlinedAt: rec.op(3)}
			}
			p := &d.instructions[len(d.instructions)-1]
			p.line, p.column, p.scope, p.inlinedAt = latest.line, latest.column, latest.scope, latest.inlinedAt
		}
	}
}
