package text_test

import (
	"reflect"
	"testing"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

const debugSource = `
declare !dbg !9 void @imported(ptr)
define i32 @f(ptr %list, i32 %n) !dbg !1 {
  call void @llvm.dbg.value(metadata i32 %n, metadata !6, metadata !DIExpression()), !dbg !7
  %plain = add i32 %n, 1
  switch i32 %plain, label %done [
    i32 0, label %done
  ], !dbg !DILocation(line: 9, column: 2, scope: !1)
done:
  ret i32 %n, !dbg !7
}
define void @bare() { ret void }
declare void @llvm.dbg.value(metadata, metadata, metadata)
!0 = !DIFile(filename: "a\22.c", directory: "/src")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 3, type: !DISubroutineType(types: !{!2, !3, !8, null}))
!2 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!3 = !DIDerivedType(tag: DW_TAG_typedef, name: "List", baseType: !4)
!4 = !DICompositeType(tag: DW_TAG_structure_type, name: "node", size: 64, elements: !{!5, !11})
!5 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4), size: 32)
!6 = !DILocalVariable(name: "n", arg: 2, scope: !1)
!7 = !DILocation(line: 4, column: 5, scope: !10)
!8 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!9 = !DISubprogram(name: "imported", type: !DISubroutineType(types: !{null, !2}))
!10 = !DILexicalBlockFile(scope: !1, file: !DIFile(filename: "b.h", directory: ""), discriminator: 0)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "mark", baseType: !2, size: 3, offset: 33, flags: DIFlagPublic | DIFlagBitField)
`

func TestDebugMetadata(t *testing.T) {
	sources := new(ir.Sources)
	m, err := text.Parse(sources, "a.ll", []byte(debugSource), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f, signatures := m.Lookup("f").Func, ir.NewSignatures(sources)
	unsigned := &ir.SourceType{Kind: ir.SourceUnsigned, Name: "unsigned int", Size: 4}
	list := &ir.SourceType{Kind: ir.SourceStruct, Name: "List", Size: 8, Members: []ir.SourceMember{
		{
			Name: "next", Type: &ir.SourceType{
				Kind: ir.SourcePointer, Size: 4, Elem: &ir.SourceType{Name: "node", Size: 8},
			},
		},
		{Name: "mark", Type: unsigned, BitOffset: 33, Bits: 3},
	}}
	for name, want := range map[string]*ir.SourceSignature{
		"f": {
			Params: []ir.SourceParam{{Type: list}, {Name: "n", Type: &ir.SourceType{Const: true}}},
			Result: unsigned, Variadic: true,
		},
		"imported": {Params: []ir.SourceParam{{Type: unsigned}}},
		"bare":     nil,
	} {
		if got := signatures.Of(m.Lookup(name).Pos); !reflect.DeepEqual(got, want) {
			t.Errorf("@%s: got %+v, want %+v", name, got, want)
		}
	}
	if got, _ := sources.LocateFunction(f.Pos); got != (ir.SourceLocation{Directory: "/src", File: `a".c`, Line: 3}) {
		t.Errorf("@f is at %v", got)
	}
	for v, want := range map[*ir.Value]ir.SourceLocation{
		f.Entry().First():  {},
		f.Entry().Last():   {Directory: "/src", File: `a".c`, Line: 9, Column: 2},
		f.Blocks[1].Last(): {File: "b.h", Line: 4, Column: 5},
	} {
		if got, _ := sources.Locate(v.Pos); got != want {
			t.Errorf("%v is at %v, want %v", v.Op, got, want)
		}
	}
}
