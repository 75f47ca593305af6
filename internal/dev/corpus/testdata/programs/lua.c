// Runs a Lua workload: calls, closures, tables, sorting, strings, patterns, floats and garbage.
#include <stdio.h>
#include "lauxlib.h"
#include "lualib.h"

static const char source[] =
    "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end\n"
    "local function tree(depth) return depth == 0 and {} or {tree(depth - 1), tree(depth - 1)} end\n"
    "local function count(t) return t[1] and 1 + count(t[1]) + count(t[2]) or 1 end\n"
    "local nodes = 0\n"
    "for _ = 1, 12 do nodes = nodes + count(tree(12)) end\n"
    "local rows, lines = {}, {}\n"
    "for i = 1, 20000 do rows[i] = {id = i * 7919 % 20011, name = ('row%x'):format(i)} end\n"
    "table.sort(rows, function(a, b) return a.id < b.id end)\n"
    "for i, row in ipairs(rows) do lines[i] = row.name .. '=' .. row.id end\n"
    "local text, seen, words = table.concat(lines, ' '), {}, 0\n"
    "for word in text:upper():gmatch('%u+') do seen[word] = (seen[word] or 0) + 1 end\n"
    "for _ in pairs(seen) do words = words + 1 end\n"
    "local Point = {}\n"
    "Point.__add = function(a, b) return setmetatable({x = a.x + b.x, y = a.y + b.y}, Point) end\n"
    "local at = setmetatable({x = 0, y = 0}, Point)\n"
    "for i = 1, 60000 do at = at + {x = math.sqrt(i), y = 1 / i} end\n"
    "local composite, primes, sum = {}, 0, 0\n"
    "for i = 1, 300000 do composite[i] = false end\n"
    "for i = 2, #composite do\n"
    "  if not composite[i] then primes = primes + 1; for j = i * i, #composite, i do composite[j] = true end end\n"
    "end\n"
    "for i = 1, #text do sum = (sum * 31 + text:byte(i)) & 0xffffffff end\n"
    "return ('%d %d %d %d %.3f %.3f %d %x'):format(\n"
    "  fib(28), nodes, words, #text:gsub('%d+', '<%0>'), at.x, at.y, primes, sum)\n";

// All but the libraries that need an operating system.
static const luaL_Reg libraries[] = {
    {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
    {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
    {LUA_DBLIBNAME, luaopen_debug},
};

int main(void) {
  lua_State *state = luaL_newstate();
  for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
    luaL_requiref(state, libraries[i].name, libraries[i].func, 1);
  int failed = luaL_dostring(state, source);
  puts(lua_tostring(state, -1));
  lua_close(state);
  return failed;
}
