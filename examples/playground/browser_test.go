package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/irwasm/irwasm/internal/dev/browser"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

// A server serves the site, but for the paths that start with what it withholds.
type server struct {
	url      string
	withheld atomic.Value
}

const (
	nothing    = "no path"
	everything = "/"
)

func TestInBrowser(t *testing.T) {
	files, s := built(t), &server{}
	s.withheld.Store(nothing)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, s.withheld.Load().(string)) {
			http.NotFound(w, r)
		} else {
			files.ServeHTTP(w, r)
		}
	}))
	defer listener.Close()
	s.url = listener.URL
	p := page{t, browser.Open(t), s}
	chromedp.ListenTarget(p.tab, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok && strings.HasPrefix(sent.Request.URL, "http") &&
			!strings.HasPrefix(sent.Request.URL, s.url) {
			t.Errorf("the page asks for %s", sent.Request.URL)
		}
	})
	p.do(chromedp.EmulateViewport(1440, 900))
	// The compiler is slow to load. The first steps do without it, and the rest, which work offline, share one.
	for _, step := range []struct {
		name, withheld string
		check          func(page)
	}{
		{"drafts", "/compiler.wasm", page.checkDrafts}, {"storage", "/compiler.wasm", page.checkStorage},
		{"links", "/compiler.wasm", page.checkLinks}, {"failed loads", nothing, page.checkFailedLoads},
		{"panes", everything, page.checkPanes}, {"download", everything, page.checkDownload},
		{"examples", everything, page.checkExamples}, {"remarks", everything, page.checkRemarks},
		{"old output", everything, page.checkOldOutput}, {"much output", everything, page.checkMuchOutput},
		{"stop", everything, page.checkStop}, {"errors", everything, page.checkErrors},
		{"advice", everything, page.checkAdvice}, {"text stays text", everything, page.checkMarkup},
		{"editor", everything, page.checkEditor}, {"resizing", everything, page.checkResizing},
		{"phone", everything, page.checkPhone},
	} {
		s.withheld.Store(step.withheld)
		t.Run(step.name, func(t *testing.T) { step.check(page{t, p.tab, s}) })
	}
}

const greeting = "WebAssembly!\nHello, WebAssembly!\n"

func (p page) checkDrafts() {
	p.visit(p.url)
	p.evaluate("views.source.focus()")
	p.do(chromedp.KeyEvent("x"))
	p.press("z")
	p.check(`!$("#program").textContent.includes("Draft")`)
	p.do(chromedp.KeyEvent("; mine"))
	p.pick("level", "-Os")
	p.visit(p.url)
	p.expect("source", "; mine; Prints")
	p.check(`$("#level").value === "-Os"`)

	p.pick("program", "Mandelbrot")
	p.evaluate("views.source.focus()")
	p.press("z")
	p.expect("source", "; mine")
	p.check(`$("#program").selectedOptions[0].text === "Draft 1: Hello, structs"`)

	p.pick("program", "Mandelbrot")
	p.write("; another")
	p.visit(p.url)
	p.expect("source", "; another")
	p.pick("program", "Draft 1")
	p.expect("source", "; mine")

	p.awaitCompiler() // whose notice moves the button
	p.click("#delete")
	p.check(`!$("#program").textContent.includes("Draft 1") && !localStorage["irwasm.draft.1"]`)
	p.evaluate("views.source.focus()")
	p.press("z")
	p.expect("source", "; mine")
}

func (p page) checkStorage() {
	p.write("; before")
	const key = `$("#program").value`
	p.evaluate(`localStorage[` + key + `] = JSON.stringify({title: "Draft of another tab", source: "; theirs"})`)
	p.write("; ours")
	p.evaluate(`localStorage["irwasm.draft.99"] = "{damaged"`)
	p.visit(p.url)
	p.expect("source", "; ours")
	p.pick("program", "Draft of another tab")
	p.expect("source", "; theirs")

	p.awaitCompiler()
	p.check(`(views.source.dispatch({changes: {from: 0, insert: "; more than the browser stores\n".repeat(200_000)}}),
		$("#notice").textContent.includes("would not store"))`)
	p.write("; little")
}

func (p page) checkLinks() {
	const source = "; shared: çà 😀 & #\n"
	p.write(source)
	p.pick("level", "-O1")
	p.click("#retarget")
	p.click("#share")
	p.await(`$("#sharing").open`)
	link := p.evaluate(`$("#link").value`)
	p.evaluate("localStorage.clear()")

	p.visit(link)
	p.expect("source", source)
	p.check(`$("#level").value === "-O1" && $("#retarget").checked`)
	p.write("; changed")
	p.do(chromedp.Reload())
	p.await(`!$("#source").inert`)
	p.expect("source", "; changed")

	p.awaitCompiler()
	p.evaluate(fmt.Sprintf("location.href = %q", link[:len(link)-8]))
	p.await(`$("#notice").textContent.includes("cut short")`)
	p.expect("source", "; changed")
	p.evaluate(`location.hash = "ir=" + encodeURIComponent(btoa(String.fromCharCode(...await new Response(
		new Blob([new Uint8Array(9e6)]).stream().pipeThrough(new CompressionStream("deflate"))).bytes())))`)
	p.await(`$("#notice").textContent.includes("at most 8 MiB")`)
	p.evaluate("localStorage.clear()")
}

func (p page) checkFailedLoads() {
	p.withheld.Store("/page.js")
	p.do(chromedp.Navigate(p.url))
	p.await(`$("#unstarted").checkVisibility({visibilityProperty: true})`)

	p.withheld.Store("/examples.json")
	p.do(chromedp.Navigate(p.url))
	p.awaitCompiler()
	p.expect("notice", "404 for examples.json")

	p.withheld.Store("/compiler.wasm")
	p.visit(p.url)
	p.awaitCompiler()
	p.expect("notice", "404 for compiler.wasm")
	p.expect("status", "Cannot run: the compiler did not load")
	p.withheld.Store(nothing)
	p.click("#notice button")
	if p.await(`document.body.dataset.state === "ready"`); p.sees("#notice") || p.sees("#unstarted") {
		p.Error("a notice outlasts the failure")
	}
}

func (p page) checkPanes() {
	p.expect("ir", "@print(")
	p.expect("abi", "byval")
	p.expect("remarks", "copy")
	p.expect("wat", `"fd_write"`)
	optimized := p.text("wat")
	if p.choose("level", "-O0"); len(p.text("wat")) <= len(optimized) {
		p.Error("-O0 gives no more code than -O2")
	}
	p.choose("level", "-O2")
	p.run()
	p.expect("output", greeting)
	p.expect("outcome", "Exit status 0")
}

func (p page) checkDownload() {
	dir := p.TempDir()
	p.do(cdpbrowser.SetDownloadBehavior(cdpbrowser.SetDownloadBehaviorBehaviorAllow).WithDownloadPath(dir))
	p.click("#download")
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
	prints := map[string]string{"Loops and printf": "43 is prime\n47 is prime\n", "Mandelbrot": "@@@@@@"}
	for _, example := range examples {
		if p.choose("program", example.title); p.text("problems") != "" || strings.Contains(p.text("source"), " --") {
			p.Errorf("%s has problems, or names a flag: %s", example.title, p.text("problems"))
		}
		if want := prints[example.title]; want != "" {
			p.run()
			p.expect("output", want)
		}
	}
	p.choose("program", "Copies and extensions")
	p.expect("status", "No @main to run")
	p.check(`$("#run").disabled && $("#run").title.includes("@main")`)
}

func (p page) checkRemarks() {
	p.compile(`%Box = type { [32 x i32] }
		declare i32 @puts(ptr)
		@box = global %Box zeroinitializer
		define i32 @first(ptr byval(%Box) %box) {
		  %x = load i32, ptr %box
		  ret i32 %x
		}
		define void @show(ptr byval(%Box) %box) {
		  call i32 @puts(ptr %box)
		  ret void
		}
		define i32 @main() {
		  call i32 @puts(ptr @box)
		  call void @show(ptr byval(%Box) @box)
		  %x = call i32 @first(ptr byval(%Box) @box)
		  ret i32 %x
		}`)
	p.expect("remarks", "line 14the 128-byte copy of argument 1 of @show stays: the call is inlined")
	p.expect("remarks", "line 15the 128-byte copy of argument 1 of @first is removed: the call is inlined")
	p.check(`/^@first.*inlined.*no call here copies it/.test($("#abi table:nth-child(2)").textContent)`)
	p.check(`/^@show.*caller copies 128/.test($("#abi table:nth-child(3)").textContent)`)
	if ir := p.text("ir"); strings.Contains(ir, "@first") || strings.Count(ir, "alloca [128 x i8]") != 1 {
		p.Errorf("the IR is not that of the remarks:\n%s", ir)
	}
	p.choose("level", "-O0")
	p.expect("remarks", "@first stays: nothing is optimized")
	p.check(`!$("#abi").textContent.includes("no call here")`)
	p.choose("level", "-O2")
}

func (p page) checkOldOutput() {
	const warning = "#output-pane h2 em"
	p.choose("program", "Hello")
	for _, change := range []func(){
		func() { p.compile(p.text("source") + "; more") }, func() { p.choose("level", "-O1") },
	} {
		if p.run(); p.sees(warning) {
			p.Error("fresh output is called old")
		}
		if change(); !p.sees(warning) {
			p.Error("old output looks current")
		}
	}
	p.choose("level", "-O2")
}

// counter prints the numbers below a limit, each with a write of its own, and then runs end.
func counter(limit int, end string) string {
	return fmt.Sprintf(`@format = constant [4 x i8] c"%%d\0A\00"
		declare i32 @printf(ptr, ...)
		declare i32 @fflush(ptr)
		declare void @llvm.trap()
		define i32 @main() {
		entry:
		  br label %%loop
		loop:
		  %%i = phi i32 [0, %%entry], [%%next, %%loop]
		  call i32 (ptr, ...) @printf(ptr @format, i32 %%i)
		  call i32 @fflush(ptr null)
		  %%next = add i32 %%i, 1
		  %%done = icmp eq i32 %%next, %d
		  br i1 %%done, label %%end, label %%loop
		end:
		  %s
		}`, limit, end)
}

func (p page) checkMuchOutput() {
	const lines = 100_000
	var want strings.Builder
	for i := range lines {
		want.WriteString(strconv.Itoa(i) + "\n")
	}
	p.compile(counter(lines, "call void @llvm.trap()\nunreachable"))
	p.run()
	if got := p.text("output"); !strings.HasPrefix(got, want.String()+"RuntimeError") {
		p.Errorf("got %d characters, for %d", len(got), want.Len())
	}
	p.expect("outcome", "Trap: unreachable")
	p.await(`$("#output").textContent.includes("99999")`) // the pane has scrolled to its end
}

func (p page) checkStop() {
	p.compile(counter(5000, "br label %end"))
	p.click("#run")
	p.await(`views.output.state.doc.toString().endsWith("4999\n")`)
	p.click("#stop")
	p.expect("outcome", "Stopped")
	p.check(`document.activeElement === $("#run")`)

	p.compile(counter(0, "ret i32 0"))
	p.click("#run")
	p.await(`views.output.state.doc.line(1).text.includes("Earlier output is dropped")`)
	p.click("#stop")
	p.expect("outcome", "Stopped")
	p.check(`views.output.state.doc.length < 2_001_000`)
}

func (p page) checkErrors() {
	const before = "; 😀\ndefine i32 @main() {\n  ret i32 "
	p.compile(before + "%missing\n}")
	p.expect("problems", "undefined value %missing")
	p.expect("status", "Cannot run: line 3")
	if !p.sees("#wat-pane h2 em") || !p.sees(".cm-lint-marker-error") {
		p.Error("old code looks current, or the line has no mark")
	}
	p.click("#problems button")
	p.check(`$(".cm-lintRange-error").textContent === "%missing" && $("#run").disabled && $("#download").disabled`)
	p.check(fmt.Sprintf("views.source.state.sliceDoc(0, views.source.state.selection.main.head) === %q", before))
	p.do(chromedp.KeyEvent("7 ;"))
	p.press("Enter") // before it has compiled
	p.await(`$("#outcome").textContent === "Exit status 7"`)
	p.expect("source", before+"7 ;%missing\n}")

	p.compile("define i32 @main() {\n  %a = add i32 1, 2,\n  ret i32 %a\n}")
	p.expect("problems", "line 2nothing follows this comma")
}

func (p page) checkAdvice() {
	calling := func(name string) string {
		return fmt.Sprintf("declare void @%[1]s()\ndefine void @main() {\ncall void @%[1]s()\nret void\n}", name)
	}
	for source, want := range map[string]string{
		calling("nowhere"): "define it here", calling("mmap"): "define it here",
		`target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"`: "turn on Retarget",
	} {
		p.compile(source)
		p.expect("problems", want)
		p.check(`!/pass -|--(sysroot|allow|retarget)/.test($("#problems").textContent)`)
	}
	p.compile("declare void @first()\ndeclare void @second()\ndefine void @main() {\ncall void @first()\n" +
		"call void @second()\nret void\n}")
	p.expect("problems", "line 1undefined")
	p.expect("problems", "line 2undefined")
}

func (p page) checkMarkup() {
	const markup = "</script><img src=x onerror=alert(1)>"
	p.compile(fmt.Sprintf(`; %[1]s
		@text = constant [%[2]d x i8] c"%[1]s\00"
		declare i32 @puts(ptr)
		define signext i8 @"%[1]s"(i8 signext %%x) noinline "wasm-export-name"="%[1]s" { ret i8 %%x }
		define i32 @main() {
		  call i32 @puts(ptr @text)
		  ret i32 0
		}`, markup, len(markup)+1))
	p.run()
	for _, id := range []string{"source", "ir", "abi", "wat", "output"} {
		p.expect(id, markup)
	}
	p.compile(`@a = global ptr @"` + markup + `"`)
	p.expect("problems", markup)
	p.check(`!$("img[src=x]")`)
}

func (p page) checkEditor() {
	p.choose("program", "Hello")
	p.await(`$("#source .keyword")?.textContent === "type" && $("#wat .keyword")?.textContent === "module"`)
	const numbersAt = `$("#source .cm-lineNumbers").getBoundingClientRect().left`
	before := p.evaluate(numbersAt)
	p.check(`(views.source.scrollDOM.scrollLeft = 200, views.source.scrollDOM.scrollLeft === 200)`)
	p.check(numbersAt + " === " + before)
	p.evaluate("views.source.focus()")
	p.do(chromedp.KeyEvent(kb.Tab))
	p.check(`document.activeElement === $("#source-pane + hr")`)
}

func (p page) checkResizing() {
	height := p.evaluate(`$("#source-pane").offsetHeight`)
	p.evaluate(`$("#source-pane + hr").focus()`)
	p.do(chromedp.KeyEvent(kb.ArrowUp))
	p.check(`$("#source-pane").offsetHeight < ` + height + " - 20")

	x, err := strconv.ParseFloat(p.evaluate(`$("main > hr").getBoundingClientRect().left + 5`), 64)
	if err != nil {
		p.Fatal(err)
	}
	p.do(chromedp.MouseEvent(input.MousePressed, x, 300, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.MouseMoved, 400, 300, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.MouseReleased, 400, 300, chromedp.ButtonLeft))
	p.check(`Math.abs($("#source-pane").getBoundingClientRect().right - 400) < 5`)
}

func (p page) checkPhone() {
	p.do(chromedp.EmulateViewport(360, 740))
	for _, name := range []string{"abi", "ir", "wat", "output", "remarks"} {
		p.click(`#tabs label:has([value=` + name + `])`)
		p.check(`$("#` + name + `").offsetHeight > 50 && $("#source").offsetHeight > 200`)
		p.check(`document.documentElement.scrollWidth <= 360 && document.documentElement.scrollHeight <= 740`)
	}
	if p.run(); !p.sees("#output") || p.sees("#remarks") {
		p.Error("a run does not bring its output to the front")
	}
}
