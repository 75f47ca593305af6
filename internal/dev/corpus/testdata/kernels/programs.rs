// Structs, traits, parsers and small algorithms, as applications write them.
include!("prelude.rs");

#[derive(Clone, Copy, Default)] struct V3([f32; 3]);
impl std::ops::Add for V3 { type Output = V3; fn add(self, o: V3) -> V3 { V3(std::array::from_fn(|i| self.0[i] + o.0[i])) } }
struct Grid { w: usize, cells: Vec<u32> }
impl std::ops::Index<(usize, usize)> for Grid { type Output = u32; fn index(&self, (x, y): (usize, usize)) -> &u32 { &self.cells[y * self.w + x] } }
struct Cursor<'a> { data: &'a [u8], at: usize }
impl Cursor<'_> {
    fn peek(&self) -> Option<u8> { self.data.get(self.at).copied() }
    fn byte(&mut self) -> Result<u8, &'static str> { let c = self.peek().ok_or("end")?; self.at += 1; Ok(c) }
    fn word(&mut self) -> Result<u16, &'static str> { Ok(u16::from_be_bytes([self.byte()?, self.byte()?])) }
}
#[derive(Clone, Copy)] enum Op { Push(u32), Add, Swap, Skip(u8) }
struct Steps(u32, u32);
impl Iterator for Steps { type Item = u32; fn next(&mut self) -> Option<u32> { *self = Steps(self.1, self.0 + self.1); Some(self.0) } }
#[derive(Default)] struct Settings { scale: u32, offset: u32, name: Option<String> }
impl Settings { fn scale(mut self, v: u32) -> Self { self.scale = v; self } fn offset(self, offset: u32) -> Self { Self { offset, ..self } } }
struct Node { v: u32, next: Option<Box<Node>> }
#[derive(Clone, Copy, Default, PartialEq)] struct Rgb { r: u8, g: u8, b: u8 }

kernels! { |a, b, out, x, f, s, t, k, n|
operators => f.chunks_exact(3).fold(V3::default(), |r, c| r + V3([c[0], c[1], c[2]])).0[1].abs();
grid_index => { let g = black_box(Grid { w: 32, cells: a.to_vec() }); let mut r = 0; for v in 0..n / 32 { for u in 0..g.w { r += g[(u, v)] } } r };
cursor => { let (mut c, mut r) = (Cursor { data: s.as_bytes(), at: 0 }, 0); while let Ok(w) = c.word() { r += w as u32 } r };
skip_spaces => { let (mut c, mut r) = (Cursor { data: s.as_bytes(), at: 0 }, 0); while c.byte().is_ok() { while matches!(c.peek(), Some(b' ' | b'\n')) { c.at += 1; r += 1 } } r };
interpreter => { let code = black_box([Op::Push(3), Op::Add, Op::Push(k), Op::Swap, Op::Skip(1), Op::Add]); let mut stack = vec![1u32]; for op in code.iter().cycle().take(n) { match *op { Op::Push(v) => stack.push(v), Op::Add => { let v = stack.pop().unwrap(); *stack.last_mut().unwrap() += v } Op::Swap => { let m = stack.len(); stack.swap(m - 1, m - 2) } Op::Skip(_) => {} } } stack[0] };
own_iterator => Steps(0, k).zip(a).map(|(p, q)| p ^ q).sum::<u32>();
builder => a.iter().map(|v| { let o = Settings::default().scale(k).offset(*v); o.scale * o.offset + o.name.map_or(0, |w| w.len() as u32) }).sum::<u32>();
boxed_list => { let mut top = None; for v in &a[..n / 4] { top = Some(Box::new(Node { v: *v, next: top.take() })) } let mut r = 0; while let Some(e) = top { r += e.v; top = e.next } r };
colours => { let p: Vec<_> = a.iter().map(|v| { let [r, g, b, _] = v.to_le_bytes(); Rgb { r, g, b } }).collect(); black_box(p).iter().filter(|c| **c != Rgb::default()).count() };
sieve => { t.fill(1); for i in (2..).take_while(|i| i * i < n) { if t[i] != 0 { for j in (i * i..n).step_by(i) { t[j] = 0 } } } 0 };
subsequence => { let w = s.as_bytes(); let mut d = vec![[0u16; 33]; n / 32 + 1]; for i in 1..=n / 32 { for j in 1..=32 { d[i][j] = if w[i] == w[j + 99] { d[i - 1][j - 1] + 1 } else { d[i - 1][j].max(d[i][j - 1]) } } } d[n / 32][32] };
insertion => { out.copy_from_slice(a); for c in out.chunks_mut(8) { for i in 1..c.len() { let mut j = i; while j > 0 && c[j - 1] > c[j] { c.swap(j - 1, j); j -= 1 } } } 0 };
prefix_sums => { for i in 1..out.len() { out[i] = out[i - 1] + a[i] } 0 };
xor_key => { for (o, (c, key)) in t.iter_mut().zip(s.bytes().zip(b"key!".iter().cycle())) { *o = c ^ key } 0 };
neighbours => { let mut r = 0; for i in 0..n { for d in [-1isize, 1] { if let Some(v) = i.checked_add_signed(d).and_then(|j| a.get(j)) { r += v } } } r };
bounds => { let (lo, hi) = x.iter().fold((i32::MAX, i32::MIN), |(lo, hi), &v| (lo.min(v), hi.max(v))); hi - lo };
variance => { let mean = f.iter().sum::<f32>() / n as f32; f.iter().map(|v| (v - mean).powi(2)).sum::<f32>().sqrt() };
digits => a[..n / 8].iter().map(|v| successors(Some(*v), |e| (*e >= 10).then(|| e / 10)).map(|e| e % 10).sum::<u32>()).sum::<u32>();
set_bits => a.iter().map(|v| (0..8).filter(|i| v >> i & 1 == 1).count()).sum::<usize>();
ranges => x.iter().filter(|v| (-100..100).contains(*v) || (500..=600).contains(*v)).count();
partition => { let (p, q): (Vec<i32>, Vec<i32>) = x.iter().partition(|v| **v < 0); keep(p) * 3 + keep(q) };
runs => s.as_bytes().chunk_by(|p, q| p == q).map(|c| c.len() * c.len()).sum::<usize>();
strip => s.split_terminator('\n').filter_map(|l| l.strip_prefix('e').or(l.strip_suffix("a"))).count();
ignore_case => s.as_bytes().windows(2).filter(|w| w.eq_ignore_ascii_case(b"ET")).count();
replace_state => { let mut last = None; a.iter().filter(|v| last.replace(**v >> 30) != Some(**v >> 30)).count() };
wrapping => a.iter().fold(std::num::Wrapping(0u64), |h, v| (h ^ std::num::Wrapping(*v as u64)) * std::num::Wrapping(0x100000001b3)).0 >> 20;
non_zero => a.iter().zip(b).filter_map(|(p, q)| std::num::NonZeroU32::new(q >> 28).map(|q| *p / q)).sum::<u32>();
concat => keep([a, b].concat());
interleave => keep(a.iter().zip(b).flat_map(|(p, q)| [*p, *q]).collect());
reversed => keep(a.iter().rev().cloned().collect());
}
