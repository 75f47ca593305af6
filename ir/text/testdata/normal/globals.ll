source_filename = "caf\C3\A9.c"
$group = comdat any
$own = comdat largest

@floats = constant <{ half, bfloat, float, float, float, fp128 }> <{ half -1.5, bfloat 0xR3F80, float 0x36A0000000000000, float 0x7FF4000000000000, float 1.0e+10, fp128 0xL00000000000000013FFF000000000000 }>
@bits = global <10 x i1> <i1 true, i1 false, i1 true, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 true>
@odd = global { <2 x i24>, i72 } { <2 x i24> <i24 1, i24 -1>, i72 -2 }
@sparse = internal unnamed_addr global { i8, [100 x i8], ptr, [3000000000 x i8] } { i8 1, [100 x i8] undef, ptr getelementptr (i8, ptr @odd, i32 -1), [3000000000 x i8] zeroinitializer }
@"two words" = weak_odr hidden thread_local(localexec) global [3 x i8] c"a\\\22", section "here", comdat($group), align 32, !dbg !0
@own = linkonce global {} zeroinitializer, comdat
@tentative = common dso_local local_unnamed_addr global i64 0
@maybe = extern_weak constant i32
@device = externally_initialized global i8 0
@other = weak alias void (), ptr @first
@llvm.used = appending global [1 x ptr] [ptr @own], section "llvm.metadata"
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @first, ptr @own }, { i32, ptr, ptr } zeroinitializer]
@llvm.global_dtors = appending global [1 x { i32, ptr }] [{ i32, ptr } { i32 65535, ptr @other }]

define linkonce_odr void @first() unnamed_addr #0 section "code" comdat($group) align 4 !dbg !0 { /* } */ ret void }

declare noalias nonnull align 8 ptr @promises(ptr readnone captures(address, ret: none), ptr writeonly captures(ret: provenance) dereferenceable(4),
  ptr captures(none) initializes((0, 4)) future(1, 2), i8 signext "key"="value") memory(read, argmem: readwrite, inaccessiblemem: none) #1
declare double @errno(double nofpclass(nan)) memory(errnomem: write)

attributes #0 = { optnone noinline alignstack=4 convergent "no-builtin-memcpy" "wasm-export-name"="go" "target-features"="+simd128" }
attributes #1 = { allocsize(0) "wasm-import-module"="m" "wasm-import-name"="n" }
!wasm.custom_sections = !{!1}
!0 = distinct !{}
!1 = !{!"note", !"a\00b"}
