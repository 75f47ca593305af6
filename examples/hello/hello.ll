; Prints two lines, passing structs by value and calling WASI itself.
;
;   irwasm run hello.ll              runs it
;   irwasm abi hello.ll              shows how each struct is passed
;   irwasm build --remarks hello.ll  says which copies are needed

; An address and a length. This is also WASI's iovec.
%Text = type { ptr, i32 }

@greeting = private constant [20 x i8] c"Hello, WebAssembly!\0A"

; Two attributes make a declaration an import.
declare i32 @fd_write(i32, ptr, i32, ptr) "wasm-import-module"="wasi_snapshot_preview1" "wasm-import-name"="fd_write"

; byval: %text points at a copy that belongs to this call.
define void @print(ptr byval(%Text) %text) noinline {
  %written = alloca i32
  call i32 @fd_write(i32 1, ptr %text, i32 1, ptr %written)
  ret void
}

; Prints all but the first %n bytes. It changes only its own copy.
define void @print_from(ptr byval(%Text) %text, i32 %n) {
  %whole = load %Text, ptr %text
  %rest = call %Text @skip(%Text %whole, i32 %n)
  store %Text %rest, ptr %text
  call void @print(ptr byval(%Text) %text)
  ret void
}

; A struct can also be a plain value, as a parameter and a result.
define %Text @skip(%Text %text, i32 %n) {
  %start = extractvalue %Text %text, 0
  %length = extractvalue %Text %text, 1
  %later = getelementptr i8, ptr %start, i32 %n
  %shorter = sub i32 %length, %n
  %half = insertvalue %Text poison, ptr %later, 0
  %rest = insertvalue %Text %half, i32 %shorter, 1
  ret %Text %rest
}

define i32 @main() {
  %text = alloca %Text
  store %Text { ptr @greeting, i32 20 }, ptr %text
  call void @print_from(ptr byval(%Text) %text, i32 7)  ; WebAssembly!
  call void @print(ptr byval(%Text) %text)              ; Hello, WebAssembly!
  ret i32 0
}
