package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/irwasm/irwasm/internal/dev/browser"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

var buildOnce = sync.OnceValues(build)

func built(t *testing.T) site {
	t.Helper()
	files, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestCompilerIsAtMostThreeMegabytesGzipped(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(built(t)["compiler.wasm"]); err != nil || w.Close() != nil {
		t.Fatal("cannot compress", err)
	}
	if t.Logf("%d bytes", packed.Len()); packed.Len() > 3_000_000 {
		t.Error("that is too large")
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
	for path, status := range map[string]int{"/": 200, "/page.js": 200, "/compiler.wasm": 200, "/main.go": 404} {
		served, static := httptest.NewRecorder(), httptest.NewRecorder()
		files.ServeHTTP(served, httptest.NewRequest("GET", path, nil))
		http.FileServer(http.Dir(dir)).ServeHTTP(static, httptest.NewRequest("GET", path, nil))
		if served.Code != status || !bytes.Equal(served.Body.Bytes(), static.Body.Bytes()) {
			t.Errorf("%s: status %d and %d bytes, against %d in the file", path, served.Code,
				served.Body.Len(), static.Body.Len())
		}
	}
}

// A page is the playground in a browser.
type page struct {
	*testing.T
	tab context.Context
}

func (p page) do(actions ...chromedp.Action) {
	p.Helper()
	if err := chromedp.Run(p.tab, actions...); err != nil {
		p.Fatal(err)
	}
}

func (p page) evaluate(expression string) string {
	p.Helper()
	var result string
	p.do(chromedp.Evaluate("String("+expression+")", &result))
	return result
}

func (p page) text(id string) string {
	p.Helper()
	return p.evaluate(fmt.Sprintf("document.getElementById(%q).textContent", id))
}

func (p page) await(condition string) {
	p.Helper()
	p.do(chromedp.Poll(condition, nil, chromedp.WithPollingInterval(20*time.Millisecond),
		chromedp.WithPollingTimeout(0)))
}

func (p page) expect(id, want string) {
	p.Helper()
	if got := p.text(id); !strings.Contains(got, want) {
		p.Errorf("#%s lacks %q:\n%s", id, want, got)
	}
}

func (p page) awaitCompiler() {
	p.Helper()
	p.await(`["ready", "failed"].includes(document.body.dataset.state)`)
}

// set changes a control as the user would, and waits for the compiler.
func (p page) set(id, value string) {
	p.Helper()
	p.do(chromedp.Evaluate(fmt.Sprintf(`{
		const control = document.getElementById(%q);
		control.value = %q;
		for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
	}`, id, value), nil))
	p.awaitCompiler()
}

func (p page) run() {
	p.Helper()
	p.do(chromedp.Click("#run", chromedp.ByQuery))
	p.await(`document.getElementById("stop").disabled`)
}

func TestInBrowser(t *testing.T) {
	server := httptest.NewServer(built(t))
	defer server.Close()
	p := page{t, browser.Open(t)}
	chromedp.ListenTarget(p.tab, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok && strings.HasPrefix(sent.Request.URL, "http") &&
			!strings.HasPrefix(sent.Request.URL, server.URL) {
			t.Errorf("the page asks for %s", sent.Request.URL)
		}
	})
	p.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(server.URL))
	p.awaitCompiler()
	server.Close() // all the rest works offline
	for _, step := range []struct {
		name  string
		check func(page)
	}{
		{"panes", page.checkPanes}, {"download", page.checkDownload}, {"examples", page.checkExamples},
		{"stop", page.checkStop},
		{"errors", page.checkErrors}, {"endings", page.checkEndings}, {"text stays text", page.checkMarkup},
		{"narrow", page.checkNarrow},
	} {
		t.Run(step.name, func(t *testing.T) { step.check(page{t, p.tab}) })
	}
}

const greeting = "WebAssembly!\nHello, WebAssembly!\n"

func (p page) checkPanes() {
	p.expect("ir", "@main(")
	p.expect("abi", "byval")
	p.expect("remarks", "copy")
	p.expect("wat", `"fd_write"`)
	optimized := p.text("wat")
	if p.set("level", "-O0"); len(p.text("wat")) <= len(optimized) {
		p.Error("-O0 gives no more code than -O2")
	}
	p.set("level", "-O2")
	p.run()
	p.expect("output", greeting)
	p.expect("outcome", "Exit status 0")
}

func (p page) checkDownload() {
	dir := p.TempDir()
	p.do(cdpbrowser.SetDownloadBehavior(cdpbrowser.SetDownloadBehaviorBehaviorAllow).WithDownloadPath(dir),
		chromedp.Click("#download", chromedp.ByQuery))
	var module []byte
	for len(module) == 0 { // the file gets its name and content when it is complete
		p.do(chromedp.Sleep(20 * time.Millisecond))
		module, _ = os.ReadFile(filepath.Join(dir, "playground.wasm"))
	}
	if result, err := engines.Wazero.Run(module, time.Minute); err != nil || result.Stdout != greeting {
		p.Errorf("the module gave %q, %v", result.Stdout, err)
	}
}

func (p page) checkExamples() {
	for _, example := range examples {
		if p.set("example", example.title); p.text("problems") != "" {
			p.Errorf("%s: %s", example.title, p.text("problems"))
		}
	}
	p.set("example", "Copies and extensions")
	p.expect("status", "library")
	for title, want := range map[string]string{
		"Loops and printf": "43 is prime\n47 is prime\n", "Mandelbrot": "@@@@@@",
	} {
		p.set("example", title)
		p.run()
		p.expect("output", want)
	}
}

func (p page) checkStop() {
	p.set("example", "A loop to stop")
	p.do(chromedp.Click("#run", chromedp.ByQuery))
	p.await(`document.getElementById("output").textContent.includes("Spinning")`)
	p.do(chromedp.Click("#stop", chromedp.ByQuery))
	p.expect("outcome", "Stopped")

	p.set("source", "declare i32 @putchar(i32)\ndefine void @main() {\nbr label %l\nl:\n"+
		"call i32 @putchar(i32 10)\nbr label %l\n}")
	p.do(chromedp.Click("#run", chromedp.ByQuery))
	p.await(`document.getElementById("output").textContent.includes("is not shown")`)
	p.do(chromedp.Click("#stop", chromedp.ByQuery))
	p.expect("outcome", "Stopped")
}

func (p page) checkErrors() {
	const before = "; 😀\ndefine i32 @main() {\n  ret i32 "
	p.set("source", before+"%missing\n}")
	p.expect("problems", "undefined value %missing")
	p.do(chromedp.Click("#problems button", chromedp.ByQuery))
	for expression, want := range map[string]string{
		`document.querySelector("#painted .error").dataset.line`:                                  "3",
		`document.activeElement.value.slice(0, document.activeElement.selectionStart)`:            before,
		`document.getElementById("run").disabled && document.getElementById("download").disabled`: "true",
	} {
		if got := p.evaluate(expression); got != want {
			p.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
	p.do(chromedp.KeyEvent("7 ;"))
	p.await(`document.body.dataset.state === "ready"`)
	p.run()
	p.expect("outcome", "Exit status 7")
}

func (p page) checkEndings() {
	p.set("source", "define i32 @main() { unreachable }")
	p.run()
	p.expect("outcome", "unreachable")

	p.set("source", "declare void @first()\ndeclare void @second()\ndefine void @main() {\ncall void @first()\n"+
		"call void @second()\nret void\n}")
	p.expect("problems", "line 1undefined")
	p.expect("problems", "line 2undefined")
}

func (p page) checkMarkup() {
	const markup = "</script><img src=x onerror=alert(1)>"
	p.set("source", fmt.Sprintf(`; %[1]s
		@text = constant [%[2]d x i8] c"%[1]s\00"
		declare i32 @puts(ptr)
		define signext i8 @"%[1]s"(i8 signext %%x) noinline "wasm-export-name"="%[1]s" { ret i8 %%x }
		define i32 @main() {
		  call i32 @puts(ptr @text)
		  ret i32 0
		}`, markup, len(markup)+1))
	p.run()
	for _, id := range []string{"painted", "ir", "abi", "wat", "output"} {
		p.expect(id, markup)
	}
	p.set("source", `@a = global ptr @"`+markup+`"`)
	if p.expect("problems", markup); p.evaluate(`document.querySelector("img")`) != "null" {
		p.Error("text became an element")
	}
}

func (p page) checkNarrow() {
	p.set("example", "Copies and extensions") // its status is the longest
	p.do(chromedp.EmulateViewport(360, 740))
	if got := p.evaluate("document.documentElement.scrollWidth <= innerWidth"); got != "true" {
		p.Error("the page is wider than a phone")
	}
}
