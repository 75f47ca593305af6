// Fills, three-way comparisons and integer methods, each of which LLVM replaces as a whole.
include!("prelude.rs");

kernels! { |a, b, out, x, f, s, t, k, n|
repeat_take => keep(repeat(0u8).take(n).collect());
resize => { let mut v = vec![1u8]; v.resize(4 * n, 0); keep(v) };
three_way => a.windows(2).map(|w| match w[0].cmp(&w[1]) { Ordering::Less => 1, Ordering::Equal => 5, Ordering::Greater => 9 }).sum::<u32>();
position_of_max => a.iter().enumerate().max_by_key(|p| p.1).unwrap().0;
cube => a.iter().fold(0, |r, v| r ^ v.wrapping_pow(3));
modular_product => a.iter().fold(1u64, |r, v| (r as u128 * (*v as u128 | 1) % 1000000007) as u64);
}
