// What the kernels in Rust work on: see prelude.h.
use std::{cell::*, cmp::*, collections::*, hint::black_box, iter::*, rc::Rc};

const ROOM: usize = (1 << 18) + 256;
static mut WORDS: [[u32; ROOM]; 3] = [[0; ROOM]; 3];
static mut NUMBERS: [i32; ROOM] = [0; ROOM];
static mut REALS: [f32; ROOM] = [0.0; ROOM];
static mut BYTES: [[u8; ROOM]; 2] = [[0; ROOM]; 2];

#[no_mangle] pub unsafe fn init(n: usize) {
    let mut r = 1u32;
    for i in 0..n {
        r = r.wrapping_mul(1664525).wrapping_add(1013904223);
        WORDS[0][i] = r;
        r = (r ^ r >> 15).wrapping_mul(1664525).wrapping_add(1013904223);
        (WORDS[1][i], WORDS[2][i], NUMBERS[i]) = (r, 0, (r >> 8) as i32 % 2001 - 1000);
        REALS[i] = NUMBERS[i] as f32 / 8.0;
        (BYTES[0][i], BYTES[1][i]) = (b"etaoinshrdlu  \n,ETAOQZ0123456789"[r as usize >> 27], 0);
    }
}

#[no_mangle] pub unsafe fn digest(n: usize) -> u32 {
    (0..n).fold(0, |r, i| r * 31 + WORDS[2][i] + 3 * BYTES[1][i] as u32)
}

fn keep<T>(v: Vec<T>) -> usize { black_box(v).len() }

// Sums wrap, since overflow is not checked in an optimized build.
macro_rules! kernels {
    (|$a:ident, $b:ident, $out:ident, $x:ident, $f:ident, $s:ident, $t:ident, $k:ident, $n:ident|
     $($name:ident => $body:expr;)*) => {$(
        const _: () = {
            fn kernel($a: &[u32], $b: &[u32], $out: &mut [u32], $x: &[i32], $f: &[f32], $s: &str, $t: &mut [u8],
                      $k: u32, $n: usize) -> u32 { ($body) as u32 }
            #[export_name = stringify!($name)] pub unsafe fn export(n: usize) -> u32 {
                let text = std::str::from_utf8_unchecked(&BYTES[0][..n]);
                kernel(black_box(&WORDS[0][..n]), black_box(&WORDS[1][..n]), black_box(&mut WORDS[2][..n]),
                       black_box(&NUMBERS[..n]), black_box(&REALS[..n]), black_box(text),
                       black_box(&mut BYTES[1][..n]), black_box(7), n)
            }
        };
    )*};
}
