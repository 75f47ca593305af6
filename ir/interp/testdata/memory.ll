@a = global i32 1
@b = global i32 2
@fixed = constant i32 3
@holder = global ptr @b
@missing = external global i32

; @past_the_end: a read of 4 bytes at offset 4 is out of the bounds of @a
define i32 @past_the_end() {
  %x = load i32, ptr getelementptr (i8, ptr @a, i32 4)
  ret i32 %x
}

; @through_an_integer: = 0x2$
; @through_an_integer (all): where no object is
define i32 @through_an_integer() {
  %i = ptrtoint ptr getelementptr (i8, ptr @a, i32 4) to i32
  %p = inttoptr i32 %i to ptr
  %x = load i32, ptr %p
  ret i32 %x
}

; @copied_as_an_integer: out of the bounds of @b
define i32 @copied_as_an_integer() {
  %slot = alloca ptr
  %i = load i32, ptr @holder
  store i32 %i, ptr %slot
  %p = load ptr, ptr %slot
  %q = getelementptr i8, ptr %p, i32 -4
  %x = load i32, ptr %q
  ret i32 %x
}

; @leaves_its_object: = poison
define ptr @leaves_its_object() {
  %v = alloca i32
  %p = getelementptr inbounds i8, ptr %v, i32 5
  ret ptr %p
}

; @leaves_null: = poison
define ptr @leaves_null() {
  %slot = alloca ptr
  store ptr null, ptr %slot
  %null = load ptr, ptr %slot
  %p = getelementptr inbounds i8, ptr %null, i32 1
  ret ptr %p
}

; @moves_a_number: = 0x3$
; @moves_a_number (all): = poison
define ptr @moves_a_number() {
  %two = add i32 1, 1
  %number = inttoptr i32 %two to ptr
  %p = getelementptr inbounds i8, ptr %number, i32 1
  ret ptr %p
}

; @reaches_its_end: = offset 4 in a stack object
define ptr @reaches_its_end() {
  %v = alloca i32
  %p = getelementptr inbounds i8, ptr %v, i32 4
  ret ptr %p
}

; @dangles: has been released
; @dangles (one): = poison
define i8 @dangles() {
  %p = call ptr @reaches_its_end()
  %q = getelementptr i8, ptr %p, i32 -1
  %x = load i8, ptr %q
  ret i8 %x
}

; @restored: has been released
define void @restored() {
  br label %later
later:
  %saved = call ptr @llvm.stacksave.p0()
  %v = alloca i32
  call void @llvm.stackrestore.p0(ptr %saved)
  store i32 1, ptr %v
  ret void
}

; @too_early: outside its lifetime
define void @too_early() {
  %v = alloca i32
  store i32 1, ptr %v
  call void @llvm.lifetime.start.p0(ptr %v)
  ret void
}

; @misaligned: claims an alignment of 4 is at an address aligned to 2
define void @misaligned() {
  %v = alloca i32, align 2
  store i32 1, ptr %v, align 4
  ret void
}

; @through_null: a write of 1 bytes through a null pointer
define void @through_null() {
  store i8 1, ptr null
  ret void
}

; @through_valid_null: = 0x1$
define i8 @through_valid_null() null_pointer_is_valid {
  store i8 1, ptr null
  %x = load i8, ptr null
  ret i8 %x
}

; @writes_a_constant: which is constant
define void @writes_a_constant() {
  store i32 1, ptr @fixed
  ret void
}

; @reads_a_declaration: @missing has no definition
define i32 @reads_a_declaration() {
  %x = load i32, ptr @missing
  ret i32 %x
}

; @overlaps: between places that overlap
define void @overlaps() {
  call void @llvm.memcpy.p0.p0.i32(ptr @a, ptr getelementptr (i8, ptr @a, i32 1), i32 2, i1 false)
  ret void
}

; @copies_poison: = \{poison, 0x5\}
define <2 x i8> @copies_poison() {
  store <2 x i8> <i8 poison, i8 5>, ptr @a
  call void @llvm.memcpy.p0.p0.i32(ptr @b, ptr @a, i32 2, i1 false)
  %x = load <2 x i8>, ptr @b
  ret <2 x i8> %x
}

; @partly_poison: = 0x500 with undef in 0xff$
; @partly_poison (all): = poison
define i16 @partly_poison() {
  store <2 x i8> <i8 poison, i8 5>, ptr @a
  %x = load i16, ptr @a
  ret i16 %x
}

; @out_of_range: = poison
define i32 @out_of_range() {
  %x = load i32, ptr @b, !range !{i32 0, i32 2}
  ret i32 %x
}

; @puns: as "float", of what was stored as "int"
define float @puns() {
  store i32 1, ptr @a, !tbaa !0
  %x = load float, ptr @a, !tbaa !1
  ret float %x
}

; @retypes: = 0x40000000$
define float @retypes() {
  store i32 1, ptr @a, !tbaa !0
  store float 2.0, ptr @a, !tbaa !1
  %x = load float, ptr @a, !tbaa !1
  ret float %x
}

!0 = !{!2, !2, i64 0}
!1 = !{!3, !3, i64 0}
!2 = !{!"int", !4, i64 0}
!3 = !{!"float", !4, i64 0}
!4 = !{!"root"}
