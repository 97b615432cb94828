package browser

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// Value is what the control with the label holds.
func (b *Tab) Value(label string) string {
	b.T.Helper()
	return Evaluate[string](b, string(b.Find("label", label))+".control.value")
}

// Path is the path of the page's URL.
func (b *Tab) Path() string {
	b.T.Helper()
	return Evaluate[string](b, "location.pathname")
}

// Text is what a reader sees of the first element that matches.
func (b *Tab) Text(selector string) string {
	b.T.Helper()
	return Evaluate[string](b, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Source is the page's HTML as it stands.
func (b *Tab) Source() string {
	b.T.Helper()
	return Evaluate[string](b, "document.documentElement.outerHTML")
}

// WantText checks that the page shows each of the texts.
func (b *Tab) WantText(words ...string) {
	b.T.Helper()
	assert.Contains(b.T, b.Text("body"), words...)
}

// AwaitText is WantText for a page that changes by itself. The page may be between two loads, where a script fails.
func (b *Tab) AwaitText(words string) {
	b.T.Helper()
	testkit.Eventually(b.T, "the page to say "+words, func() bool {
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.readyState === "complete" ? document.body.innerText : ""`))
		return strings.Contains(text, words)
	})
}

// AwaitCondition waits until a JavaScript expression is true.
func (b *Tab) AwaitCondition(condition string) {
	b.T.Helper()
	testkit.Eventually(b.T, condition, func() bool { return Evaluate[bool](b, "Boolean("+condition+")") })
}

// AwaitSettled waits until every approval card takes a decision.
func (b *Tab) AwaitSettled() {
	b.T.Helper()
	b.AwaitCondition(`!document.querySelector("[data-settling]")`)
}

// WantInvalid checks which controls are marked as refused, by their names.
func (b *Tab) WantInvalid(names ...string) {
	b.T.Helper()
	assert.Equal(b.T, "the refused controls",
		Evaluate[[]string](b, `[...document.querySelectorAll("[aria-invalid=true]")].map((e) => e.id)`), names)
}
