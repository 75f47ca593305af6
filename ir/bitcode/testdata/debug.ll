; The debug metadata of
;   enum mode { off = -1, on = 1 };
;   struct box { const unsigned char tag; enum mode mode : 2; float sides[3]; };
;   int outside(struct box *);
;   struct box measure(struct box *box, int scale);
target triple = "wasm32-unknown-unknown"

declare !dbg !30 i32 @outside(ptr)

define i32 @measure(ptr %box, i32 %scale) !dbg !20 {
  call void @llvm.dbg.value(metadata ptr %box, metadata !22, metadata !DIExpression()), !dbg !25
  %size = call i32 @outside(ptr %box), !dbg !25
  call void @llvm.dbg.value(metadata i32 %scale, metadata !23, metadata !DIExpression()), !dbg !25
  %bare = add i32 %size, 1
  %product = mul i32 %bare, %scale, !dbg !26
  ret i32 %product, !dbg !26
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "box.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!5 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!6 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "mode", baseType: !3, size: 32, elements: !{!7, !8})
!7 = !DIEnumerator(name: "off", value: -1)
!8 = !DIEnumerator(name: "on", value: 1)
!9 = !DICompositeType(tag: DW_TAG_structure_type, name: "box", size: 128, elements: !{!10, !12, !13})
!10 = !DIDerivedType(tag: DW_TAG_member, name: "tag", baseType: !11, size: 8)
!11 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!12 = !DIDerivedType(tag: DW_TAG_member, name: "mode", baseType: !6, size: 2, offset: 8, flags: DIFlagBitField, extraData: i64 0)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "sides", baseType: !14, size: 96, offset: 32)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 96, elements: !{!15})
!15 = !DISubrange(count: 3)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 32)
!20 = distinct !DISubprogram(name: "measure", file: !1, line: 4, type: !21, spFlags: DISPFlagDefinition, unit: !0)
!21 = !DISubroutineType(types: !{!9, !16, !3})
!22 = !DILocalVariable(name: "box", arg: 1, scope: !20, type: !16)
!23 = !DILocalVariable(name: "scale", arg: 2, scope: !20, type: !3)
!24 = distinct !DILexicalBlock(scope: !20, file: !1, line: 5)
!25 = !DILocation(line: 5, column: 12, scope: !24)
!26 = !DILocation(line: 6, column: 3, scope: !20)
!30 = !DISubprogram(name: "outside", file: !1, line: 3, type: !31, spFlags: DISPFlagOptimized)
!31 = !DISubroutineType(types: !{!3, !16})
