package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/irwasm/irwasm/internal/dev/browser"
	wasm "github.com/irwasm/irwasm/runtime"
)

var (
	update     = flag.Bool("update", false, "rewrite trace.d.ts")
	screenshot = flag.String("screenshot", "", "save a picture of the page in this `file`")
)

func check(t *testing.T, err error) {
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

// renderInGo returns the page's picture with the camera at angle 0.
func renderInGo(t *testing.T, binary []byte) (pixels []byte, rays uint32) {
	const width, height = 720, 450
	module, err := wasm.Compile(t.Context(), binary, wasm.Limits{})
	check(t, err)
	defer module.Close()
	instance, err := module.Instantiate(t.Context(), wasm.Config{})
	check(t, err)
	var stats struct{ Rays, Deepest uint32 }
	pixels = make([]byte, 4*width*height)
	check(t, instance.CallInto(&stats, "render", pixels, width, height, []any{
		[]int{0, 2, 6}, []float64{0, 0.7, 0}, 1.5,
	}))
	if sky := pixels[:4]; sky[2] <= sky[0] || sky[3] != math.MaxUint8 || stats.Rays <= width*height {
		t.Fatalf("the sky is %v, and the statistics are %v", sky, stats)
	}
	return pixels, stats.Rays
}

func TestCanvasShowsWhatGoRenders(t *testing.T) {
	files, err := build(t.Context())
	check(t, err)
	pixels, rays := renderInGo(t, files["trace.wasm"])
	server := httptest.NewServer(files)
	t.Cleanup(server.Close)

	const turnAndHash = `(async () => {
		const slider = document.querySelector("input"), canvas = document.querySelector("canvas");
		slider.value = 0;
		slider.dispatchEvent(new Event("input"));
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
