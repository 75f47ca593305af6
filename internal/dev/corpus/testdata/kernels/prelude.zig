// What the kernels in Zig work on: see prelude.h.
const room = (1 << 18) + 256;
var words: [3][room]u32 = undefined;
var numbers: [room]i32 = undefined;
var bytes: [2][room]u8 = undefined;

/// Returns v, of which the optimizer then knows nothing.
pub fn hide(v: anytype) @TypeOf(v) {
    var copy = v;
    return @as(*volatile @TypeOf(v), &copy).*;
}

pub fn a(n: u32) []u32 { return hide(@as([]u32, words[0][0..n])); }
pub fn b(n: u32) []u32 { return hide(@as([]u32, words[1][0..n])); }
pub fn out(n: u32) []u32 { return hide(@as([]u32, words[2][0..n])); }
pub fn x(n: u32) []i32 { return hide(@as([]i32, numbers[0..n])); }
pub fn s(n: u32) []u8 { return hide(@as([]u8, bytes[0][0..n])); }
pub fn t(n: u32) []u8 { return hide(@as([]u8, bytes[1][0..n])); }

export fn init(n: u32) void {
    var r: u32 = 1;
    for (a(n), b(n), out(n), x(n), s(n), t(n)) |*p, *q, *o, *v, *c, *d| {
        p.* = r *% 1664525 +% 1013904223;
        r = (p.* ^ p.* >> 15) *% 1664525 +% 1013904223;
        q.*, o.*, d.* = .{ r, 0, 0 };
        v.* = @as(i32, @intCast((r >> 8) % 2001)) - 1000;
        c.* = "etaoinshrdlu  \n,ETAOQZ0123456789"[r >> 27];
    }
}

export fn digest(n: u32) u32 {
    var r: u32 = 0;
    for (a(n), out(n), s(n), t(n)) |p, o, c, d| r = r *% 31 +% p +% 3 *% o +% c +% 5 * @as(u32, d);
    return r;
}
