; Every kind of global, initializer and attribute.
source_filename = "caf\C3\A9.c"
target triple = "wasm32-unknown-wasip1"
$group = comdat any
$own = comdat largest

@floats = constant <{ half, bfloat, float, double, fp128 }> <{ half -1.5, bfloat 0xR3F80, float 0x7FF4000000000000, double 1.0e+10, fp128 0xL00000000000000013FFF000000000000 }>
@words = global { [3 x i16], [2 x double], i64 } { [3 x i16] [i16 1, i16 -2, i16 0], [2 x double] [double 0.5, double -0.0], i64 -9223372036854775808 }
@bits = global <10 x i1> <i1 true, i1 false, i1 true, i1 false, i1 false, i1 false, i1 false, i1 false, i1 false, i1 true>
@odd = global { <2 x i24>, i72, i128 } { <2 x i24> <i24 1, i24 -1>, i72 -2, i128 18446744073709551615 }
@sparse = internal unnamed_addr global { i8, [100 x i8], ptr, [3000000000 x i8] } { i8 1, [100 x i8] undef, ptr getelementptr (i8, ptr @odd, i32 -1), [3000000000 x i8] zeroinitializer }
@"two words" = weak_odr hidden thread_local(localexec) global [3 x i8] c"a\FF\22", section "here", comdat($group), align 32
@0 = private local_unnamed_addr constant [6 x i8] c"plain\00"
@"\01exact" = global [2 x ptr] [ptr @0, ptr getelementptr inbounds inrange(-2, 2) ({ [3 x i16] }, ptr @words, i32 0, i32 0, i32 1)]
@distance = global i32 sub (i32 ptrtoint (ptr getelementptr nuw (i8, ptr @odd, i32 5) to i32), i32 ptrtoint (ptr @odd to i32))
@callees = global [2 x ptr] [ptr dso_local_equivalent @first, ptr no_cfi @first]
@own = linkonce global {} zeroinitializer, comdat
@tentative = common dso_local local_unnamed_addr global i64 0
@maybe = extern_weak constant i32
@copy = available_externally constant i32 4
@device = externally_initialized global i8 0
@llvm.used = appending global [1 x ptr] [ptr @own], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @first, ptr @own }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @other, ptr null }]
@other = weak hidden unnamed_addr alias void (), ptr @first
@inner = alias i8, getelementptr (i8, ptr @odd, i32 8)

define linkonce_odr void @first() unnamed_addr #0 section "code" comdat($group) align 4 { ret void }

declare noalias nonnull align 8 ptr @promises(ptr readnone captures(address, ret: none), ptr writeonly captures(ret: provenance) dereferenceable(4),
  ptr readonly captures(none), ptr initializes((0, 4), (8, 9)), i8 signext "key"="value") memory(read, argmem: readwrite, inaccessiblemem: none) #1
declare double @errno(double nofpclass(nan)) memory(errnomem: write)
declare void @result(ptr sret(i64))
declare x86_thiscallcc zeroext i8 @passing(ptr byval({ i8, i64 }), ptr nest, i8 inreg returned, ptr inalloca(<{ i32 }>)) #2
declare cc99 range(i128 0, 36893488147419103232) i128 @ranges(i8 range(i8 -3, 7), i64 range(i64 1, 0)) #3

attributes #0 = { optnone noinline alignstack=4 convergent "no-builtin-memcpy" "wasm-export-name"="go" "target-features"="+simd128" }
attributes #1 = { "wasm-import-module"="m" "wasm-import-name"="n" }
attributes #2 = { alwaysinline cold minsize mustprogress nobuiltin noduplicate nofree norecurse noreturn nounwind optsize }
attributes #3 = { inlinehint null_pointer_is_valid returns_twice willreturn "no-prototype" }
!wasm.custom_sections = !{!0}
!0 = !{!"note", !"a\00b"}
