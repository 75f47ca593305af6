package main

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/testenv"
)

var buildOnce = sync.OnceValues(func() (site, error) { return build(".") })

func built(t *testing.T) site {
	t.Helper()
	testenv.Tool(t, "npm")
	if _, err := os.Stat("node_modules"); err != nil {
		testenv.Missing(t, "the editor (npm ci --prefix examples/playground)")
	}
	files, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestWholeSiteIsUnderThreeAndAHalfMegabytesGzipped(t *testing.T) {
	var packed bytes.Buffer
	for _, data := range built(t) {
		w := gzip.NewWriter(&packed)
		if _, err := w.Write(data); err != nil || w.Close() != nil {
			t.Fatal("cannot compress", err)
		}
	}
	if t.Logf("%d bytes", packed.Len()); packed.Len() >= 3_500_000 {
		t.Error("that is too large")
	}
}

func TestSiteHasTheEditorsLicense(t *testing.T) {
	if got := built(t)["licenses.txt"]; !bytes.Contains(got, []byte("@codemirror/view\n\nMIT License")) {
		t.Errorf("got %s", got)
	}
}

func TestWithoutNPMTheCommandSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := installEditor("."); err == nil || !strings.Contains(err.Error(), "install Node.js") {
		t.Errorf("got %v", err)
	}
}

func TestCompilerBuildsForWASI(t *testing.T) {
	if _, err := goCommand(forWasm("wasip1"), "build", "github.com/irwasm/irwasm"); err != nil {
		t.Error(err)
	}
}

func TestStaticFilesAreWhatIsServed(t *testing.T) {
	files, dir := built(t), filepath.Join(t.TempDir(), "site")
	if err := files.write(dir); err != nil {
		t.Fatal(err)
	}
	for path, status := range map[string]int{"/": 200, "/page.js": 200, "/compiler.wasm.zst": 200, "/main.go": 404} {
		served, static := httptest.NewRecorder(), httptest.NewRecorder()
		files.ServeHTTP(served, httptest.NewRequest("GET", path, nil))
		http.FileServer(http.Dir(dir)).ServeHTTP(static, httptest.NewRequest("GET", path, nil))
		if served.Code != status || !bytes.Equal(served.Body.Bytes(), static.Body.Bytes()) {
			t.Errorf("%s: status %d and %d bytes, against %d in the file", path, served.Code,
				served.Body.Len(), static.Body.Len())
		}
	}
}
