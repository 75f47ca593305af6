// Runs the collections sample many times, as a WASI command that links wasi-libc.
mod collections;

extern "C" {
    fn printf(format: *const u8, ...) -> i32;
}

#[no_mangle]
pub extern "C" fn __main_void() -> i32 {
    let digest = (0..30000).fold(0u32, |sum, _| sum.rotate_left(1).wrapping_add(collections::test()));
    unsafe { printf(b"%08x\n\0".as_ptr(), digest) };
    0
}
