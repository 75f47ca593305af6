// The iterators, slices, collections, strings and integers of Rust.
include!("prelude.rs");

fn sum(all: impl Iterator<Item = u32>) -> u32 { all.sum() }
fn halve(v: u32) -> Option<u32> { (v & 256 == 0).then(|| v / 2) }
#[derive(Debug)] enum Fault { Odd(u32), Large }
fn check(v: u32) -> Result<u32, Fault> { if v & 256 != 0 { Err(Fault::Odd(v)) } else if v > 4_000_000_000 { Err(Fault::Large) } else { Ok(v / 2) } }
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)] struct Point { x: i32, y: i32 }
#[derive(Clone, Copy, PartialEq, PartialOrd)] enum Suit { Club, Heart, Spade, Diamond }
fn suit(v: u32) -> Suit { match v >> 30 { 0 => Suit::Club, 1 => Suit::Heart, 2 => Suit::Spade, _ => Suit::Diamond } }
#[derive(Clone, PartialEq)] enum Token { Number(u32), Letter(u8), Pair(u8, u8), Gap }
fn token(c: u8) -> Token { match c { b'0'..=b'9' => Token::Number(c as u32 - 48), b'a'..=b'z' => Token::Letter(c), b',' => Token::Pair(c, 1), _ => Token::Gap } }
trait Area { fn area(&self) -> u32; }
impl Area for u32 { fn area(&self) -> u32 { self * self } }

kernels! { |a, b, out, x, f, s, t, k, n|
iter_sum => a.iter().sum::<u32>();
range_sum => (0..n as u32).sum::<u32>();
inclusive_sum => (1..=n as u64).sum::<u64>();
inclusive_loop => { let mut r = 0; for i in 0..=n - 1 { r ^= a[i] } r };
index_loop => { let mut r = 0; for i in 0..a.len() { r += a[i] } r };
index_three => { for i in 0..n { out[i] = a[i] + b[i] } 0 };
index_resliced => { let (a, b, out) = (&a[..n], &b[..n], &mut out[..n]); for i in 0..n { out[i] = a[i] + b[i] } 0 };
index_neighbours => { let mut r = 0; for i in 1..a.len() - 1 { r += a[i - 1] ^ a[i] ^ a[i + 1] } r };
index_backward => { let mut r = 0; for i in (0..a.len()).rev() { r = r * 3 + a[i] } r };
index_while => { let (mut i, mut r) = (0, 0); while i + 4 <= a.len() { r += a[i] ^ a[i + 1] ^ a[i + 2] ^ a[i + 3]; i += 4 } r };
index_copy => { for i in 0..n { out[i] = a[i] } 0 };
index_fill => { for i in 0..t.len() { t[i] = 1 } 0 };
index_modulo => sum(b.iter().map(|v| a[*v as usize % a.len()]));
two_ends => { let (mut i, mut j, mut r) = (0, a.len() - 1, 0); while i < j { r += a[i] ^ a[j]; i += 1; j -= 1 } r };
step_by => sum((0..n).step_by(2).map(|i| a[i]));
zip_dot => sum(a.iter().zip(b).map(|(p, q)| p * q));
zip_three => { for ((o, p), q) in out.iter_mut().zip(a).zip(b) { *o = p + q } 0 };
zip_copy => { for (o, p) in out.iter_mut().zip(a) { *o = *p } 0 };
zip_skip => a.iter().zip(a.iter().skip(1)).filter(|(p, q)| p < q).count();
enumerate => { for (i, o) in out.iter_mut().enumerate() { *o = i as u32 } 0 };
chain_loop => { let mut r = 0; for v in a.iter().chain(b) { r += v } r };
cycle => sum(a[..5].iter().copied().cycle().take(n));
flat_map => sum(a.iter().flat_map(|v| [*v, v >> 3]));
flatten_loop => { let mut r = 0; for v in a.chunks(8).flatten() { r += v } r };
filter_map => sum(a.iter().filter_map(|v| halve(*v)));
take_while => x.iter().take_while(|v| **v < 5000).count();
peekable => { let (mut it, mut r) = (a.iter().peekable(), 0); while let Some(v) = it.next() { if it.peek().is_some_and(|w| v < *w) { r += 1 } } r };
scan => sum(a.iter().scan(0, |r, v| { *r ^= v; Some(*r) }));
successors => successors(Some(n), |v| v.checked_sub(1)).count();
count_mapped => a.iter().map(|v| v + 1).count();
last_mapped => a.iter().map(|v| v + 1).last().unwrap();
nth_mapped => a.iter().map(|v| v + 1).nth(n - 2).unwrap();
maximum => *a.iter().max().unwrap();
minimum_copied => x.iter().copied().min().unwrap();
min_by_key => *x.iter().min_by_key(|v| v.abs()).unwrap();
max_by_float => *f.iter().max_by(|p, q| p.partial_cmp(q).unwrap()).unwrap();
total_order => f.iter().copied().max_by(f32::total_cmp).unwrap();
position => x.iter().position(|v| *v == 5000).unwrap_or(1);
rposition => x.iter().rposition(|v| *v == 5000).unwrap_or(1);
any => x.iter().any(|v| *v > 5000);
contains => x.contains(&5000);
iter_eq => a.iter().eq(black_box(a));
iter_cmp => a.iter().cmp(black_box(a)) as i32;
try_fold => a.iter().try_fold(0u32, |r, v| r.checked_add(v >> 20)).unwrap_or(0);
windows => sum(a.windows(3).map(|w| w[0] ^ w[1] ^ w[2]));
window_sums => sum(a.windows(4).map(|w| w.iter().sum()));
chunks => sum(a.chunks(4).map(|c| c.iter().fold(0, |r, v| r ^ v)));
chunks_exact => sum(s.as_bytes().chunks_exact(4).map(|c| u32::from_le_bytes(c.try_into().unwrap())));
bytes_by_index => sum(s.as_bytes().chunks_exact(4).map(|c| u32::from_le_bytes([c[0], c[1], c[2], c[3]])));
write_chunks => { for (c, v) in t.chunks_exact_mut(4).zip(a) { c.copy_from_slice(&v.to_le_bytes()) } 0 };
split_first => { let (mut rest, mut r) = (a, 0); while let [v, tail @ ..] = rest { r += v; rest = tail } r };
split_at => { let (mut rest, mut r) = (a, 0); while rest.len() >= 2 { let (h, tail) = rest.split_at(2); r += h[0] * h[1]; rest = tail } r };
fill => { out.fill(0); 0 };
fill_loop => { for o in t.iter_mut() { *o = 9 } 0 };
clone_from_slice => { out.clone_from_slice(a); 0 };
reverse => { out.copy_from_slice(a); out.reverse(); 0 };
swap => { out.copy_from_slice(a); for i in 1..out.len() { out.swap(i - 1, i) } 0 };
rotate => { out.copy_from_slice(a); out.rotate_left(100); 0 };
sort => { out.copy_from_slice(a); out[..n / 4].sort(); 0 };
sort_unstable => { out.copy_from_slice(a); out[..n / 4].sort_unstable_by_key(|v| Reverse(*v)); 0 };
binary_search => b[..n / 8].iter().map(|v| a.binary_search(v).unwrap_or_else(|i| i)).sum::<usize>();
is_sorted => black_box(out).is_sorted();
collect => keep(a.iter().map(|v| v + 1).collect());
collect_copied => keep(a.iter().copied().collect());
collect_zeros => keep((0..n).map(|_| 0u32).collect());
collect_filter => keep(x.iter().filter(|v| **v > 0).collect());
collect_option => a.iter().map(|v| v.checked_add(0)).collect::<Option<Vec<_>>>().map_or(0, keep);
collect_in_place => keep(a.to_vec().into_iter().map(|v| v ^ k).collect());
unzip => { let (p, q): (Vec<_>, Vec<_>) = a.iter().map(|v| (*v, *v as u8)).unzip(); keep(p) + keep(q) };
push => { let mut v = Vec::new(); for e in a { v.push(*e) } keep(v) };
push_reserved => { let mut v = Vec::with_capacity(n); for i in 0..n { v.push(i) } keep(v) };
pop => { let (mut v, mut r) = (a.to_vec(), 0); while let Some(e) = v.pop() { r += e } r };
extend_short => { let mut v = Vec::new(); for e in a { v.extend_from_slice(&e.to_le_bytes()) } keep(v) };
default_structs => keep(vec![Point::default(); n]);
clone_tokens => keep(black_box(s.bytes().map(token).collect::<Vec<_>>()).clone());
retain => { let mut v = x.to_vec(); v.retain(|e| *e > 0); keep(v) };
dedup => { let mut v = s.as_bytes().to_vec(); v.dedup(); keep(v) };
drain => { let mut v = a.to_vec(); let r = sum(v.drain(1..)); r + keep(v) as u32 };
grid => { let mut g = vec![vec![0; 32]; n / 32]; for i in 0..n / 32 { for j in 0..32 { g[i][j] = a[i + j] } } keep(g) };
temporary_vec => sum(a.iter().map(|v| vec![*v, k].iter().sum()));
boxed => sum(a.iter().map(|v| *Box::new(*v)));
deque => { let (mut q, mut r) = (VecDeque::new(), 0); for v in a { q.push_back(*v); if q.len() > 9 { r += q.pop_front().unwrap() } } r };
heap => { let mut q = BinaryHeap::new(); for v in &a[..n / 4] { q.push(Reverse(*v)); if q.len() > 16 { q.pop(); } } q.peek().unwrap().0 };
hash_map => { let mut m = HashMap::<_, _, std::hash::BuildHasherDefault<std::hash::DefaultHasher>>::default(); for v in &a[..n / 4] { *m.entry(v >> 26).or_insert(0) += 1 } m.len() };
tree_map => { let mut m = BTreeMap::new(); for v in &a[..n / 4] { *m.entry(v >> 26).or_insert(0) += 1 } sum(m.into_values()) };
histogram => { let mut h = [0u32; 256]; for c in s.bytes() { h[c as usize] += 1 } h[k as usize + 94] };
array_map => sum(a.iter().map(|v| [*v, k, 3, 4].map(|e| e * v).iter().sum()));
array_from_fn => sum(a.iter().map(|v| std::array::from_fn::<u32, 4, _>(|i| v >> i).into_iter().fold(0, |r, e| r ^ e)));
array_loop => { let mut r = 0; for v in x { for (dx, dy) in [(0, 1), (1, 0), (0, -1), (-1, 0)] { r += (v + dx) * dy } } r };
array_equal => s.as_bytes().windows(3).filter(|w| *w == b"eta").count();
matrix => { let mut m = [[1u32; 3]; 3]; for v in &a[..n / 8] { let mut p = [[0; 3]; 3]; for i in 0..3 { for j in 0..3 { for l in 0..3 { p[i][j] += m[i][l] * (v >> l + j) } } } m = p } m[1][2] };
chars => s.chars().filter(|c| c.is_ascii_digit()).count();
chars_backward => sum(s.chars().rev().map(u32::from));
char_indices => s.char_indices().filter(|p| p.1 == 'e').map(|p| p.0).sum::<usize>();
to_digit => sum(s.chars().filter_map(|c| c.to_digit(16)));
vowels => s.bytes().filter(|c| matches!(c, b'a' | b'e' | b'i' | b'o' | b'u')).count();
one_of => s.bytes().filter(|c| b"aeiou".contains(c)).count();
split_whitespace => s.split_whitespace().count();
split => s.split(',').map(|w| w.trim().len()).sum::<usize>();
lines => s.lines().filter(|l| l.starts_with("e")).count();
parse => sum(s.split(' ').filter_map(|w| w.get(..2)?.parse().ok()));
keywords => sum(s.split(' ').map(|w| match w { "e" => 1, "et" => 2, "tao" => 3, "inshr" => 4, _ => 0 }));
push_chars => { let mut r = String::new(); for c in s.bytes() { r.push((c & 127) as char) } keep(r.into_bytes()) };
upper_case => keep(s.to_ascii_uppercase().into_bytes());
collect_string => keep(s.chars().map(|c| c.to_ascii_lowercase()).collect::<String>().into_bytes());
replace => s.replace("e", "ee").len();
to_string => a[..n / 8].iter().map(|v| v.to_string().len()).sum::<usize>();
option_chain => sum(a.iter().map(|v| halve(*v).and_then(halve).map(|e| e + 1).filter(|e| *e > 9).unwrap_or(2)));
option_compare => a.iter().zip(b).filter(|(p, q)| halve(**p) < halve(**q)).count();
option_best => { let mut best = None; for v in x { best = best.max(Some(*v)) } best.unwrap() };
question_mark => sum(a.iter().map(|v| (|| Ok::<_, Fault>(check(check(*v)?)? + 1))().unwrap_or(3)));
get => sum(b.iter().map(|v| a.get(*v as usize >> 22).copied().unwrap_or_default()));
derived_order => x.windows(3).filter(|w| Point { x: w[0] / 512, y: w[1] } < Point { x: w[1] / 512, y: w[2] }).count();
tuple_order => a.windows(2).filter(|w| (w[0] >> 30, w[0] as u8).cmp(&(w[1] >> 30, w[1] as u8)).is_ge()).count();
enum_order => a.iter().zip(b).filter(|(p, q)| suit(**p) < suit(**q)).count();
enum_equal => s.as_bytes().windows(2).filter(|w| token(w[0]) == token(w[1])).count();
enum_match => sum(s.bytes().map(|c| match token(c) { Token::Number(v) => v, Token::Letter(v) => v as u32, Token::Pair(p, q) => (p + q) as u32, Token::Gap => 0 }));
known_trait => sum(a.iter().map(|v| (v as &dyn Area).area()));
boxed_closure => { let g: Box<dyn Fn(u32) -> u32> = Box::new(move |v| v * k); sum(a.iter().map(|v| g(*v))) };
boxed_iterator => { let it: Box<dyn Iterator<Item = u32>> = Box::new(a.iter().copied()); sum(it) };
ref_cell => { let c = black_box(RefCell::new(0)); for v in a { *c.borrow_mut() += v } c.into_inner() };
counted => { let p = black_box(Rc::new(k)); sum(a.iter().map(|v| *p.clone() ^ v)) };
saturating => s.bytes().fold(0u8, |r, c| r.saturating_add(c).saturating_sub(90));
checked => sum(a.iter().map(|v| (v >> 8).checked_mul(10).and_then(|e| e.checked_add(5)).unwrap_or(0)));
euclid => x.iter().map(|v| v.rem_euclid(8) + v.div_euclid(4)).sum::<i32>();
abs_diff => sum(x.windows(2).map(|w| w[0].abs_diff(w[1])));
clamp => x.iter().map(|v| (*v).clamp(0, 255) + v.signum()).sum::<i32>();
powers => sum(a.iter().map(|v| v.pow(2) + 2u32.pow(v >> 28)));
logarithms => sum(a.iter().map(|v| (v | 1).ilog2() + (v >> 4).next_power_of_two() + v.div_ceil(8)));
try_from => sum(x.iter().map(|v| u8::try_from(*v).map_or(0, u32::from)));
float_casts => sum(f.iter().map(|v| (v.abs().max(1.0).powi(2) as u8) as u32));
wide => a.iter().fold(1u64, |r, v| { let p = r as u128 * (*v as u128 + 0x9e3779b97f4a7c15); p as u64 ^ (p >> 64) as u64 });
}
