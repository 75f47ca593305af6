package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/irwasm/irwasm/internal/dev/browser"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	wasm "github.com/irwasm/irwasm/runtime"
)

var (
	update     = flag.Bool("update", false, "rewrite trace.d.ts")
	screenshot = flag.String("screenshot", "", "save a picture of the page in this `file`")
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The declarations are committed so that main.js can be checked against them.
func TestDeclarationsAreCurrent(t *testing.T) {
	files, err := build(t.Context())
	check(t, err)
	if *update {
		check(t, os.WriteFile("trace.d.ts", files["trace.d.ts"], 0o666))
	}
	committed, err := os.ReadFile("trace.d.ts")
	if check(t, err); !bytes.Equal(committed, files["trace.d.ts"]) {
		t.Error("trace.d.ts is stale: run go generate")
	}
}

const width, height = 720, 450

// newRenderer returns a function that makes the page's picture in wazero, with the camera at angle 0.
func newRenderer(t testing.TB, binary []byte) func(threads int) (pixels []byte, rays uint32) {
	module, err := wasm.Compile(t.Context(), binary, wasm.Limits{})
	check(t, err)
	t.Cleanup(func() { check(t, module.Close()) })
	instance, err := module.Instantiate(t.Context(), wasm.Config{})
	check(t, err)
	return func(threads int) (pixels []byte, rays uint32) {
		var stats struct{ Rays, Deepest, Threads uint32 }
		pixels = make([]byte, 4*width*height)
		check(t, instance.CallInto(&stats, "render", pixels, width, height, []any{
			[]int{0, 2, 6}, []float64{0, 0.7, 0}, 1.5,
		}, threads))
		if sky := pixels[:4]; sky[2] <= sky[0] || sky[3] != math.MaxUint8 || stats.Rays <= width*height {
			t.Fatalf("the sky is %v, and the statistics are %v", sky, stats)
		}
		return pixels, stats.Rays
	}
}

func TestCanvasShowsWhatGoRenders(t *testing.T) {
	files, err := build(t.Context())
	check(t, err)
	pixels, rays := newRenderer(t, files["trace.wasm"])(1)
	server := httptest.NewServer(files)
	t.Cleanup(server.Close)

	const turnAndHash = `(async () => {
		const slider = document.querySelector("input"), canvas = document.querySelector("canvas");
		slider.value = 0;
		// On a busy machine, the first thread may paint all rows before another wakes.
		do slider.dispatchEvent(new Event("input"));
		while (document.querySelector("output").value.includes("on 1 threads"));
		const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
		return [...new Uint8Array(await crypto.subtle.digest("SHA-256", data))].map((b) => b.toString(16).padStart(2, "0")).join("");
	})()`
	var hash, status string
	var picture []byte
	check(t, chromedp.Run(browser.Open(t),
		chromedp.Navigate(server.URL),
		chromedp.Poll(`document.querySelector("output").value.includes("rays")`, nil, chromedp.WithPollingTimeout(0)),
		chromedp.FullScreenshot(&picture, 100),
		chromedp.Evaluate(turnAndHash, &hash, func(p *runtime.EvaluateParams) *runtime.EvaluateParams {
			return p.WithAwaitPromise(true)
		}),
		chromedp.Evaluate(`document.querySelector("output").value`, &status),
	))
	if *screenshot != "" {
		check(t, os.WriteFile(*screenshot, picture, 0o666))
	}
	if hash != fmt.Sprintf("%x", sha256.Sum256(pixels)) || !strings.HasPrefix(status, fmt.Sprintf("%d rays", rays)) {
		t.Errorf("the page says %q, and its pixels hash to %s; want %d rays and %x", status, hash,
			rays, sha256.Sum256(pixels))
	}
}

func TestThreadsPaintTheSamePicture(t *testing.T) {
	files, err := build(t.Context())
	check(t, err)
	render := newRenderer(t, files["trace.wasm"])
	alone, _ := render(1)
	if together, _ := render(4); !bytes.Equal(alone, together) {
		t.Error("four threads paint another picture than one")
	}
}

// rounds is how many pictures are timed for each number of threads, in turns. The best counts.
const rounds = 20

const timeInNode = `
	const tracer = await (await import("./trace.mjs")).default({ threads: 1 });
	const pixels = new Uint8Array(4 * %[1]d * %[2]d), best = [Infinity, Infinity];
	const camera = { position: { x: 0, y: 2, z: 6 }, target: { x: 0, y: 0.7, z: 0 }, zoom: 1.5 };
	for (let i = 0; i < 2 * %[3]d; i++) {
		const start = performance.now();
		tracer.render(pixels, %[1]d, %[2]d, camera, 1 + (i & 1));
		best[i & 1] = Math.min(best[i & 1], performance.now() - start);
	}
	console.log(best.join(" "));`

// BenchmarkTwoThreads reports how many times as fast two threads are as one.
func BenchmarkTwoThreads(b *testing.B) {
	files, err := build(b.Context())
	check(b, err)
	report := func(b *testing.B, milliseconds [2]float64) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(milliseconds[0], "ms-alone")
		b.ReportMetric(milliseconds[0]/milliseconds[1], "times")
	}
	b.Run("wazero", func(b *testing.B) {
		render, best := newRenderer(b, files["trace.wasm"]), [2]float64{math.Inf(1), math.Inf(1)}
		for i := range 2 * rounds {
			start := time.Now()
			render(1 + i%2)
			best[i%2] = min(best[i%2], 1000*time.Since(start).Seconds())
		}
		report(b, best)
	})
	b.Run("node", func(b *testing.B) {
		node := exec.Command(testenv.Tool(b, "node"), "--input-type=module", "-e",
			fmt.Sprintf(timeInNode, width, height, rounds))
		node.Dir, node.Stderr = b.TempDir(), os.Stderr
		check(b, os.WriteFile(filepath.Join(node.Dir, "trace.mjs"), files["trace.js"], 0o666))
		check(b, os.WriteFile(filepath.Join(node.Dir, "trace.wasm"), files["trace.wasm"], 0o666))
		output, err := node.Output()
		check(b, err)
		var best [2]float64
		_, err = fmt.Sscan(string(output), &best[0], &best[1])
		check(b, err)
		report(b, best)
	})
}
