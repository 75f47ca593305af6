// The slices, optionals, error unions, packed structs and standard library of Zig.
const std = @import("std");
const p = @import("prelude.zig");
const mem = std.mem;
const gpa = std.heap.wasm_allocator;

fn halve(v: u32) ?u32 { return if (v & 256 == 0) v / 2 else null; }
fn check(v: u32) !u32 { return if (v & 256 != 0) error.Odd else if (v > 4_000_000_000) error.Large else v / 2; }
fn twice(v: u32) !u32 { return try check(try check(v)) + 1; }
const Header = packed struct(u32) { kind: u3, size: u13, live: bool, rest: u15 };
const Token = union(enum) { number: u32, letter: u8, gap };
fn token(c: u8) Token { return switch (c) { '0'...'9' => .{ .number = c - '0' }, 'a'...'z' => .{ .letter = c }, else => .gap }; }
const Point = struct { x: i32, y: i32, fn add(l: Point, r: Point) Point { return .{ .x = l.x +% r.x, .y = l.y +% r.y }; } };
const Table = struct { at: [64]u32, fn get(self: Table, i: u32) u32 { return self.at[i & 63]; } };

export fn sum(n: u32) u32 { var r: u32 = 0; for (p.a(n)) |v| r +%= v; return r; }
export fn range_sum(n: u32) u32 { var r: u32 = 0; for (0..n) |i| r +%= i; return r; }
export fn add_slices(n: u32) u32 { for (p.out(n), p.a(n), p.b(n)) |*o, v, w| o.* = v +% w; return 0; }
export fn fill_loop(n: u32) u32 { for (p.out(n)) |*o| o.* = 0; return 0; }
export fn fill_words(n: u32) u32 { @memset(p.out(n), 0x01020304); return 0; }
export fn copy_forwards(n: u32) u32 { const v = p.a(n); mem.copyForwards(u32, v[0 .. n - 1], v[1..]); return 0; }
export fn reverse(n: u32) u32 { mem.reverse(u32, p.a(n)); return 0; }
export fn rotate(n: u32) u32 { mem.rotate(u8, p.s(n), 9); return 0; }
export fn equal(n: u32) u32 { return @intFromBool(mem.eql(u8, p.s(n), p.s(n + 1)[0..n])); }
export fn order(n: u32) u32 { return @intFromEnum(mem.order(u8, p.s(n), p.s(n - 1))); }
export fn index_of(n: u32) u32 { return mem.indexOfScalar(u8, p.s(n), '#') orelse 1; }
export fn index_of_any(n: u32) u32 { return mem.indexOfAny(u8, p.s(n), "#!?") orelse 1; }
export fn count(n: u32) u32 { return mem.count(u8, p.s(n), "et"); }
export fn starts_with(n: u32) u32 { const s = p.s(n); var r: u32 = 0; for (0..n) |i| r += @intFromBool(mem.startsWith(u8, s[i..], "eta")); return r; }
export fn tokenize(n: u32) u32 { var it = mem.tokenizeAny(u8, p.s(n), " \n"); var r: u32 = 0; while (it.next()) |w| r += w.len * w.len; return r; }
export fn split_and_trim(n: u32) u32 { var it = mem.splitScalar(u8, p.s(n), ','); var r: u32 = 0; while (it.next()) |w| r += mem.trim(u8, w, " ").len; return r; }
export fn window(n: u32) u32 { var it = mem.window(u32, p.a(n), 3, 1); var r: u32 = 0; while (it.next()) |w| r +%= w[0] ^ w[2]; return r; }
export fn maximum(n: u32) u32 { return mem.max(u32, p.a(n)) + mem.indexOfMin(i32, p.x(n)) % 2; }
export fn read_int(n: u32) u32 { const s = p.s(n); var r: u32 = 0; for (0..n - 4) |i| r +%= mem.readInt(u32, s[i..][0..4], .little); return r; }
export fn write_int(n: u32) u32 { const t = p.t(n); for (p.a(n / 2), 0..) |v, i| mem.writeInt(u16, t[2 * i ..][0..2], @truncate(v), .big); return 0; }
export fn upper_case(n: u32) u32 { return std.ascii.upperString(p.t(n), p.s(n)).len; }
export fn classes(n: u32) u32 { var r: u32 = 0; for (p.s(n)) |c| r += @intFromBool(std.ascii.isAlphanumeric(c) or std.ascii.isWhitespace(c)); return r; }
export fn parse_int(n: u32) u32 { const s = p.s(n); var r: u32 = 0; for (0..n / 2) |i| r += std.fmt.parseInt(u32, s[i..][0..2], 10) catch 0; return r; }
export fn print(n: u32) u32 { var r: u32 = 0; for (p.a(n / 16)) |v| r += (std.fmt.bufPrint(p.t(32), "{d}", .{v}) catch return 0).len; return r; }
export fn code_points(n: u32) u32 { var it = std.unicode.Utf8View.initUnchecked(p.s(n)).iterator(); var r: u32 = 0; while (it.nextCodepoint()) |c| r += c; return r; }
export fn base64(n: u32) u32 { return std.base64.standard.Encoder.encode(p.t(n), p.s(n / 2)).len; }
export fn sort(n: u32) u32 { mem.sortUnstable(u32, p.a(n / 8), {}, std.sort.asc(u32)); return 0; }
export fn append(n: u32) u32 { var l: std.ArrayList(u32) = .empty; defer l.deinit(gpa); for (p.a(n)) |v| l.append(gpa, v) catch return 0; return p.hide(l.items).len; }
export fn hash_map(n: u32) u32 { var m = std.AutoHashMap(u32, u32).init(gpa); defer m.deinit(); for (p.a(n / 4)) |v| m.put(v >> 26, v) catch return 0; return m.count(); }
export fn bit_set(n: u32) u32 { var set = std.StaticBitSet(256).initEmpty(); for (p.a(n)) |v| set.toggle(v >> 24); return set.count(); }
export fn optional(n: u32) u32 { var r: u32 = 0; for (p.a(n)) |v| r +%= halve(halve(v) orelse continue) orelse 1; return r; }
export fn optional_best(n: u32) u32 { var best: ?u32 = null; for (p.a(n)) |v| { if (best == null or v > best.?) best = v; } return best.?; }
export fn error_union(n: u32) u32 { var r: u32 = 0; for (p.a(n)) |v| r +%= twice(v) catch |e| @intFromBool(e == error.Odd); return r; }
export fn tagged_union(n: u32) u32 { var r: u32 = 0; for (p.s(n)) |c| r += switch (token(c)) { .number => |v| v, .letter => |v| v, .gap => 0 }; return r; }
export fn packed_fields(n: u32) u32 { for (p.out(n), p.a(n)) |*o, v| { var h: Header = @bitCast(v); h.kind +%= 1; h.live = h.size > 9; o.* = @bitCast(h); } return 0; }
export fn points(n: u32) u32 { var r = Point{ .x = 0, .y = 0 }; for (p.x(n)) |v| r = r.add(.{ .x = v, .y = r.x }); return @bitCast(r.y); }
export fn big_by_value(n: u32) u32 { const table = Table{ .at = p.b(64)[0..64].* }; var r: u32 = 0; for (p.a(n)) |v| r +%= table.get(v >> 8); return r; }
export fn array_by_value(n: u32) u32 { var h = [_]u32{0} ** 256; for (p.s(n)) |c| h[c] = h[c] + 1; var r: u32 = 0; for (h) |v| r = r *% 3 +% v; return r; }
export fn saturating(n: u32) u32 { var r: u8 = 0; for (p.s(n)) |c| r = (r +| c) -| 90; return r; }
export fn overflow(n: u32) u32 { var r: u32 = 0; for (p.a(n)) |v| r +%= std.math.mul(u32, v >> 8, 10) catch 0; return r; }
export fn floored(n: u32) u32 { var r: i32 = 0; for (p.x(n)) |v| r += @mod(v, 8) + @divFloor(v, 4) + std.math.clamp(v, 0, 255); return @bitCast(r); }
export fn power(n: u32) u32 { var r: u32 = 0; for (p.s(n)) |c| r +%= std.math.pow(u32, c, 3); return r; }
export fn vectors(n: u32) u32 { const a = p.a(n); var r: @Vector(4, u32) = @splat(0); for (0..n / 4) |i| r +%= a[4 * i ..][0..4].*; return @reduce(.Xor, r); }
export fn random(n: u32) u32 { var g = std.Random.DefaultPrng.init(n); var r: u32 = 0; for (0..n) |_| r += g.random().uintLessThan(u32, 6); return r; }
export fn wyhash(n: u32) u32 { return @truncate(std.hash.Wyhash.hash(0, p.s(n))); }
export fn crc(n: u32) u32 { return std.hash.Crc32.hash(p.s(n)); }
