package main

// This file drives the page as a user does. browser_test.go has the checks.

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A page is the playground in a browser.
type page struct {
	*testing.T
	tab context.Context
	*server
}

func (p page) do(actions ...chromedp.Action) {
	p.Helper()
	if err := chromedp.Run(p.tab, actions...); err != nil {
		p.Fatal(err)
	}
}

// evaluate returns the value of an expression, in which $ finds an element and views are the page's.
func (p page) evaluate(expression string) (result string) {
	p.Helper()
	p.do(chromedp.Evaluate(`(async ($) => {
		const { views } = await import("/page.js").catch(() => ({}));
		return String(`+expression+`);
	})((selector) => document.querySelector(selector))`, &result,
		func(e *runtime.EvaluateParams) *runtime.EvaluateParams { return e.WithAwaitPromise(true) }))
	return result
}

func (p page) text(id string) string {
	p.Helper()
	return p.evaluate(fmt.Sprintf(`views?.[%[1]q]?.state.doc ?? $("#%[1]s").textContent`, id))
}

func (p page) await(condition string) {
	p.Helper()
	for start := time.Now(); p.evaluate("Boolean("+condition+")") != "true"; {
		if time.Since(start) > time.Minute {
			p.Fatalf("never so: %s", condition)
		}
		p.do(chromedp.Sleep(20 * time.Millisecond))
	}
}

func (p page) check(condition string) {
	p.Helper()
	if p.evaluate("Boolean("+condition+")") != "true" {
		p.Errorf("not so: %s", condition)
	}
}

func (p page) expect(id, want string) {
	p.Helper()
	if got := p.text(id); !strings.Contains(got, want) {
		p.Errorf("#%s lacks %q:\n%.2000s", id, want, got)
	}
}

// sees reports whether an element is visible.
func (p page) sees(selector string) bool {
	p.Helper()
	return p.evaluate(fmt.Sprintf("$(%q)?.checkVisibility({visibilityProperty: true})", selector)) == "true"
}

func (p page) awaitCompiler() {
	p.Helper()
	p.await(`["ready", "failed"].includes(document.body.dataset.state)`)
}

// visit loads the page afresh, and waits for its editor but not for its compiler.
func (p page) visit(address string) {
	p.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	p.await(`!$("#source").inert`)
}

func (p page) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(selector, chromedp.ByQuery))
}

// press presses a letter or Enter with the key for shortcuts.
func (p page) press(key string) {
	p.Helper()
	modifier := input.ModifierCtrl
	if p.evaluate(`navigator.platform.startsWith("Mac")`) == "true" {
		modifier = input.ModifierMeta
	}
	p.do(input.DispatchKeyEvent(input.KeyRawDown).WithKey(key).WithModifiers(modifier),
		input.DispatchKeyEvent(input.KeyUp).WithKey(key).WithModifiers(modifier))
}

// write replaces the editor's text, and does not wait for the compiler.
func (p page) write(source string) {
	p.Helper()
	p.evaluate(fmt.Sprintf(
		"views.source.dispatch({changes: {from: 0, to: views.source.state.doc.length, insert: %q}})", source))
}

func (p page) compile(source string) {
	p.Helper()
	p.write(source)
	p.awaitCompiler()
}

// pick chooses the option of a menu whose text starts with label, the last if several do.
func (p page) pick(id, label string) {
	p.Helper()
	p.evaluate(fmt.Sprintf(`((menu) => {
		Array.from(menu.options).findLast(({ text }) => text.startsWith(%q)).selected = true;
		menu.dispatchEvent(new Event("change"));
	})($("#%s"))`, label, id))
}

func (p page) choose(id, label string) {
	p.Helper()
	p.pick(id, label)
	p.awaitCompiler()
}

func (p page) run() {
	p.Helper()
	p.click("#run")
	p.await(`$("#stop").disabled`)
}
