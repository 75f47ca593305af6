// Comptime tables, arrays of structs and writers.
const std = @import("std");
const p = @import("prelude.zig");
const Colour = enum { red, green, blue, grey };

export fn enum_array(n: u32) u32 { var c = std.EnumArray(Colour, u32).initFill(0); for (p.a(n)) |v| c.getPtr(@enumFromInt(v >> 30)).* += 1; return c.get(.blue); }
export fn backward(n: u32) u32 { const a = p.a(n); var i = a.len; var r: u32 = 0; while (i > 0) { i -= 1; r = r *% 3 +% a[i]; } return r; }
export fn replace(n: u32) u32 { std.mem.replaceScalar(u8, p.s(n), ' ', '_'); return 0; }
export fn write_bytes(n: u32) u32 { var w = std.Io.Writer.fixed(p.t(n)); for (p.a(n / 4)) |v| w.writeInt(u32, v, .little) catch return 0; return w.end; }
