package wasm

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/testenv"
)

func member(name, content string) string {
	return fmt.Sprintf("%-48s%-10d`\n%s%s", name, len(content), content, "\n"[:len(content)%2])
}

const longName = "a_rather_long_member_name.o"

func gnuArchive() string {
	return archiveMagic + member("/", "\x00\x00\x00\x01\x00\x00\x00\xe8f\x00") + member("//", longName+"/\n") +
		member("a.o/", "odd") + member("/0", "data")
}

func bsdArchive() string {
	return archiveMagic + member("__.SYMDEF", "\x08\x00\x00\x00\x00\x00\x00\x00\x96\x00\x00\x00\x02\x00\x00\x00f\x00") +
		member("a.o", "odd") + member("#1/28", longName+"\x00data")
}

func TestReadArchive(t *testing.T) {
	for _, data := range []string{gnuArchive(), bsdArchive()} {
		a, err := ReadArchive("x.a", []byte(data))
		if err != nil {
			t.Fatal(err)
		}
		var got string
		for _, m := range a.Members {
			got += m.Name + "=" + string(m.Data) + " "
		}
		if want := "a.o=odd " + longName + "=data "; got != want || !slices.Equal(a.Index, []IndexEntry{{"f", 1}}) {
			t.Errorf("got %q and %v, want %q", got, a.Index, want)
		}
	}
}

func TestReadArchiveErrors(t *testing.T) {
	for data, want := range map[string]string{
		"text":                                           "not an archive",
		archiveMagic + member("a", "data")[:62]:          "truncated",
		archiveMagic + member("/7", ""):                  "malformed name",
		archiveMagic + member("#1/7", ""):                "malformed name",
		archiveMagic + member("/", "\xff\xff\xff\xff"):   "symbol table",
		strings.Replace(gnuArchive(), "\xe8", "\xe6", 1): "symbol table",
	} {
		if _, err := ReadArchive("x.a", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", data, err, want)
		}
	}
}

func TestArchivesOfLLVM(t *testing.T) {
	ar := testenv.Tool(t, "llvm-ar-22")
	object := encode(t, sampleObject())
	path := filepath.Join(t.TempDir(), longName)
	if err := os.WriteFile(path, object, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"gnu", "bsd", "darwin"} {
		for _, threshold := range []string{"4294967296", "0"} { // from which size on the index has 64 bits
			out := filepath.Join(t.TempDir(), "x.a")
			cmd := exec.Command(ar, "--format="+format, "rc", out, path)
			cmd.Env = append(os.Environ(), "SYM64_THRESHOLD="+threshold)
			if msg, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, msg)
			}
			a, err := ReadArchive(format, readFile(t, out))
			if err != nil {
				t.Fatal(err)
			}
			if len(a.Members) != 1 || a.Members[0].Name != longName || !bytes.HasPrefix(a.Members[0].Data, object) ||
				!slices.Contains(a.Index, IndexEntry{"alias", 0}) {
				t.Errorf("%s: got %d members and the index %v", format, len(a.Members), a.Index)
			}
		}
	}
}

func TestDebianLibraries(t *testing.T) {
	for _, path := range []string{"/usr/lib/wasm32-wasi/libc.a", "/usr/lib/wasm32-wasi/libc++.a"} {
		a, err := ReadArchive(path, readFile(t, testenv.File(t, path)))
		if err != nil {
			t.Fatal(err)
		}
		objects := make([]*Object, len(a.Members))
		for i, m := range a.Members {
			if objects[i], err = ReadObject(m.Name, m.Data); err != nil {
				t.Fatal(err)
			}
		}
		for _, e := range a.Index {
			if !slices.ContainsFunc(objects[e.Member].Symbols, func(s Symbol) bool {
				return s.Name == e.Symbol && !s.Is(Undefined)
			}) {
				t.Errorf("%s does not define %s", a.Members[e.Member].Name, e.Symbol)
			}
		}
	}
}

func FuzzReadArchive(f *testing.F) {
	f.Add([]byte(gnuArchive()))
	f.Add([]byte(bsdArchive()))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := ReadArchive("fuzz.a", data)
		if err != nil {
			return
		}
		for _, e := range a.Index {
			if e.Member < 0 || e.Member >= len(a.Members) {
				t.Fatalf("%s is in member %d of %d", e.Symbol, e.Member, len(a.Members))
			}
		}
	})
}
