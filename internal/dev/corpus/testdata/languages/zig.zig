// Lists, hash maps, sorting, formatting, error unions and odd integers, as a WASI command that links wasi-libc.
const std = @import("std");
const Flags = packed struct { a: u3, b: i7, c: u14 };
extern fn printf(format: [*:0]const u8, ...) c_int;

// The 128-bit division in Debian's compiler-rt, which LLVM's build links, needs these, and its wasi-libc lacks them.
export var __stack_chk_guard: usize = 0;
export fn __stack_chk_fail() noreturn {
    @trap();
}

fn half(x: u32) !u32 {
    if (x % 2 == 1) return error.Odd;
    return x / 2;
}

fn round(seed: u32) !u32 {
    const gpa = std.heap.wasm_allocator;
    var list: std.ArrayList(u32) = .empty;
    defer list.deinit(gpa);
    var map = std.AutoHashMap(u32, u128).init(gpa);
    defer map.deinit();
    for (0..300) |i| {
        try list.append(gpa, @intCast((i + seed) * 17 % 293));
        try map.put(@intCast(i), @as(u128, i) << 90);
    }
    std.mem.sort(u32, list.items, {}, std.sort.asc(u32));
    const n = list.items[seed % 100];
    const f = Flags{ .a = @truncate(n), .b = -5, .c = @intCast(n * 10) };
    const v: @Vector(4, u32) = list.items[20..24].*;
    var buf: [256]u8 = undefined;
    const text = try std.fmt.bufPrint(&buf, "{d} {any} {any} {d} {d:.3}", .{ @as(u64, @intCast(map.get(n).? >> 70)) / 7, f, half(n), @reduce(.Add, v * v), @sqrt(@as(f64, @floatFromInt(n))) });
    return std.hash.Fnv1a_32.hash(text);
}

export fn __main_void() c_int {
    var digest: u32 = 0;
    for (0..2000) |seed| digest = digest *% 31 +% (round(@intCast(seed)) catch return 1);
    _ = printf("%08x\n", digest);
    return 0;
}
