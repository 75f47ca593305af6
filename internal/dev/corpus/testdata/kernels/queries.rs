// Adaptors in longer chains, and conversions.
include!("prelude.rs");

kernels! { |a, b, out, x, f, s, t, k, n|
rev_enumerate => a.iter().enumerate().rev().map(|(i, v)| i as u32 * v).sum::<u32>();
skip_take => a.iter().skip(k as usize).step_by(3).take(n / 4).fold(0, |r, v| r ^ v);
find_map => x.iter().enumerate().find_map(|(i, v)| (*v > 5000).then_some(i)).unwrap_or(0);
all_equal => a.iter().zip(black_box(a)).all(|(p, q)| p == q);
columns => (0..32).map(|c| a.chunks_exact(32).map(|row| row[c]).max().unwrap()).fold(0, |r, v| r ^ v);
extend_range => { let mut v = vec![k]; v.extend(0..n as u32); keep(v) };
resize_with => { let mut v = Vec::new(); v.resize_with(n, u16::default); keep(v) };
swap_remove => { let (mut v, mut r) = (a.to_vec(), 0); while !v.is_empty() { r ^= v.swap_remove(0) } r };
first_chunk => { let (mut rest, mut r) = (s.as_bytes(), 0u64); while let Some((h, tail)) = rest.split_first_chunk() { r ^= u64::from_le_bytes(*h); rest = tail } r >> 9 };
hex_digits => keep(s.bytes().flat_map(|c| [c >> 4, c & 15]).map(|d| char::from_digit(d as u32, 16).unwrap() as u8).collect());
sum_results => x.iter().map(|v| u16::try_from(v + 1000)).map(|v| v.map(u32::from)).sum::<Result<u32, _>>().unwrap_or(0);
}
