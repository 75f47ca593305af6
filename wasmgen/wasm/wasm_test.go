package wasm

import (
	"bytes"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/ir/feature"
)

// convert runs a tool on input, which it gets as its last argument, and returns the file it writes.
func convert(t *testing.T, input []byte, tool string, args ...string) []byte {
	t.Helper()
	dir := t.TempDir()
	in, out := filepath.Join(dir, "in"), filepath.Join(dir, "out")
	if err := os.WriteFile(in, input, 0o600); err != nil {
		t.Fatal(err)
	}
	if msg, err := exec.Command(testenv.Tool(t, tool), append(args, "-o", out, in)...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, msg)
	}
	return readFile(t, out)
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLEBEncodings(t *testing.T) {
	for _, c := range []struct {
		got  []byte
		want string
	}{
		{AppendUleb(nil, 127), "\x7f"},
		{AppendUleb(nil, 128), "\x80\x01"},
		{AppendSleb(nil, 63), "\x3f"},
		{AppendSleb(nil, 64), "\xc0\x00"},
		{AppendSleb(nil, -64), "\x40"},
		{AppendSleb(nil, -65), "\xbf\x7f"},
		{AppendSleb(nil, math.MinInt64), "\x80\x80\x80\x80\x80\x80\x80\x80\x80\x7f"},
		{AppendPaddedUleb(nil, 1), "\x81\x80\x80\x80\x00"},
		{AppendPaddedUleb(nil, math.MaxUint32), "\xff\xff\xff\xff\x0f"},
		{appendPaddedSleb(nil, -1), "\xff\xff\xff\xff\x7f"},
	} {
		if !bytes.Equal(c.got, []byte(c.want)) {
			t.Errorf("got % x, want % x", c.got, c.want)
		}
	}
}

func TestLEBRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		u, s := rapid.Uint32().Draw(t, "u"), rapid.Int64().Draw(t, "s")
		b := AppendPaddedUleb(AppendUleb(nil, uint64(u)), u)
		d := newDecoder(appendPaddedSleb(AppendSleb(b, s), int32(s)))
		short, padded := d.u32(), d.u32()
		if short != u || padded != u || d.s64() != s || d.s64() != int64(int32(s)) || d.more() || !d.ok() {
			t.Fatalf("% x does not decode to %d and %d", d.buf, u, s)
		}
	})
}

func TestDefaultFeaturesAreClangs(t *testing.T) {
	obj, err := ReadObject("a.o", convert(t, []byte("int x;"), "clang-22", "--target=wasm32", "-c", "-xc"))
	if err != nil {
		t.Fatal(err)
	}
	if obj.Features != feature.Default {
		t.Errorf("clang has %v, we have %v", obj.Features, feature.Default)
	}
}
