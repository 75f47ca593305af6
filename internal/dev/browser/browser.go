// Package browser gives tests a tab in headless Chromium.
package browser

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/irwasm/irwasm/internal/dev/testenv"
)

// timeLimit ends a test that waits for something that never comes. A busy machine needs far less.
const timeLimit = 3 * time.Minute

// Open starts Chromium and returns the context of a tab, for [chromedp.Run]. An
// exception that a page does not catch fails the test. The browser ends with the test.
func Open(t *testing.T) context.Context {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testenv.Tool(t, "chromium")),
		chromedp.WSURLReadTimeout(timeLimit),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // the sandbox refuses root
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-dev-shm-usage",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	// Chromium may be newer than chromedp, which complains of each event that it does not know.
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	t.Cleanup(cancel)
	chromedp.ListenTarget(ctx, func(event any) {
		if thrown, ok := event.(*runtime.EventExceptionThrown); ok {
			t.Errorf("in the page: %v", thrown.ExceptionDetails)
		}
	})
	if err := chromedp.Run(ctx); err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return ctx
}
