# Debian has the test suite of Lua 5.1 alone, in a copy whose math.lua and pm.lua were changed for another
# implementation. Of the others that are left out, main.lua needs a shell, attrib.lua dynamic libraries, literals.lua
# and strings.lua a setlocale that refuses what it lacks, and the rest a harness.
make CC="$CC" generic
cp -r /usr/share/gocode/src/github.com/yuin/gopher-lua/_lua5.1-tests tests
for test in calls closure constructs db errors events files gc locals nextvar sort vararg verybig; do
  irwasm run --dir tests:. src/lua -- $test.lua
done
