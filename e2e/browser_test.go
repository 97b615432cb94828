package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"sluice/internal/testkit"
)

// browser is a real Chromium with one tab. It finds things as a person does, by their labels. Its test fails if any
// page breaks its content security policy, throws, writes to the console or asks another origin for anything.
type browser struct {
	t      *testing.T
	ctx    context.Context
	origin string
	// otherOrigins are providers that the test means to visit.
	otherOrigins []string
	pictures     int

	mu         sync.Mutex
	complaints []string
}

func chromium(t *testing.T) string {
	t.Helper()
	// The shell has no windows to draw, and so takes far less time.
	for _, name := range []string{
		"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("there is no chromium on PATH: run make test, which installs it or names the command")
	return ""
}

func (s *instance) browser(t *testing.T, otherOrigins ...string) *browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium(t)), chromedp.WindowSize(1280, 1600), chromedp.WSURLReadTimeout(patience), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("accept-lang", "en"),
	)
	b := &browser{t: t, origin: s.URL, otherOrigins: otherOrigins}
	allocator, quit := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(allocator, chromedp.WithListener(b.watch))
	t.Cleanup(func() {
		closeTab()
		quit()
		for _, complaint := range b.takeComplaints() {
			t.Error("the browser complains:", complaint)
		}
	})
	// The browser lives as long as the context of its first action, so that one has no deadline.
	if err := chromedp.Do(tab); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	b.ctx = tab
	return b
}

func (b *browser) watch(event any) {
	var complaint string
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		complaint = fmt.Sprintf("%s %+v", event.ExceptionDetails.Text, event.ExceptionDetails.Exception)
	case *runtime.EventConsoleAPICalled:
		complaint = fmt.Sprintf("a call of console.%s", event.Type)
	case *network.EventRequestWillBeSent:
		url := event.Request.URL
		// Chromium draws the icon of a date control from a data URL. One in a page would break its policy, which is logged.
		if !strings.HasPrefix(url, "data:") && !strings.HasPrefix(url, b.origin+"/") && !slices.ContainsFunc(b.otherOrigins, func(origin string) bool { return strings.HasPrefix(url, origin+"/") }) {
			complaint = "a request for " + url
		}
	case *cdplog.EventEntryAdded:
		entry := event.Entry
		// Chromium logs every page that comes with a 4xx. Tests check those statuses themselves.
		refusedPage := strings.Contains(entry.Text, "status of 4") && !strings.Contains(entry.URL, "/assets/")
		if !refusedPage && (entry.Level == "error" || entry.Level == "warning") {
			complaint = entry.URL + ": " + entry.Text
		}
	}
	if complaint != "" {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.complaints = append(b.complaints, complaint)
	}
}

func (b *browser) takeComplaints() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.complaints
	b.complaints = nil
	return taken
}

func perform[T any](b *browser, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return result
}

func evaluate[T any](b *browser, script string) T {
	b.t.Helper()
	return perform(b, script, chromedp.Evaluate[T](script))
}

// load takes a step that leads to another page, which must come with the status.
func (b *browser) load(what string, status int, step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	response := perform(b, what, func(ctx context.Context, _ *chromedp.Target) (*network.Response, error) {
		return chromedp.RunResponse(ctx, step)
	})
	if int(response.Status) != status {
		b.t.Fatalf("%s: %s answered %d, want %d:\n%s", what, response.URL, response.Status, status, b.text("body"))
	}
	b.photograph()
}

var screenshots = flag.String("screenshots", "", "a folder to save a picture of every page in")

func (b *browser) photograph() {
	b.t.Helper()
	if b.pictures++; *screenshots != "" {
		name := fmt.Sprintf("%s-%02d.png", strings.ReplaceAll(b.t.Name(), "/", "-"), b.pictures)
		must(b.t, os.WriteFile(filepath.Join(*screenshots, name), perform(b, "take a picture", chromedp.FullScreenshot(100)), 0o644))
	}
}

// become takes over a person's session.
func (b *browser) become(person *client) *browser {
	b.t.Helper()
	perform(b, "set the cookie", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, network.SetCookie, network.SetCookieParams{Name: sessionCookie, Value: person.Session, URL: b.origin})
	})
	return b
}

// open goes to a path or a link.
func (b *browser) open(address string, status int) {
	b.t.Helper()
	b.load("open "+address, status, chromedp.Navigate(b.origin+strings.TrimPrefix(address, b.origin)))
}

// find is the first visible element of a kind whose first line is the label. An open dialog hides all else.
func (b *browser) find(kind, label string) chromedp.JSPath {
	b.t.Helper()
	path := fmt.Sprintf(`[...(document.querySelector("dialog[open]") ?? document).querySelectorAll(%q)].find((e) =>
		e.checkVisibility() && (e.ariaLabel ?? e.innerText.trim().split("\n")[0]) === %s)`, kind, encode(label))
	if !evaluate[bool](b, "Boolean("+path+")") {
		b.t.Fatalf("%s has no %s named %q:\n%s", b.path(), kind, label, b.text("body"))
	}
	return chromedp.JSPath(path)
}

// fill types over what a control holds.
func (b *browser) fill(label, value string) {
	b.t.Helper()
	control := b.find("label", label) + ".control"
	evaluate[string](b, string(control)+`.value = ""`)
	perform(b, "fill in "+label, chromedp.SendKeys(control, value))
}

// choose picks from a menu.
func (b *browser) choose(label, option string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf("[...%s.control.options].find((o) => o.text === %s).selected = true", b.find("label", label), encode(option)))
}

func (b *browser) value(label string) string {
	b.t.Helper()
	return evaluate[string](b, string(b.find("label", label))+".control.value")
}

// click is for a choice, or for a button that stays on the page.
func (b *browser) click(label string) {
	b.t.Helper()
	perform(b, "click "+label, chromedp.Click(b.find("label, button, summary", label)))
}

// press is for a link or a button that leads to a page.
func (b *browser) press(label string, status int) {
	b.t.Helper()
	b.settled()
	b.load("press "+label, status, chromedp.Click(b.find("a, button", label)))
}

// confirm presses a button that asks first, and agrees after checking that the question mentions the effects.
func (b *browser) confirm(button, answer string, effects ...string) {
	b.t.Helper()
	b.click(button)
	contains(b.t, b.text("dialog[open]"), effects...)
	b.press(answer, 200)
}

func (b *browser) signIn(email, password string, status int) {
	b.t.Helper()
	b.fill("E-mail address", email)
	b.fill("Password", password)
	b.press("Sign in", status)
}

func (b *browser) path() string {
	b.t.Helper()
	return evaluate[string](b, "location.pathname")
}

// text is what a reader sees of the first element that matches.
func (b *browser) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

func (b *browser) source() string {
	b.t.Helper()
	return evaluate[string](b, "document.documentElement.outerHTML")
}

func (b *browser) sees(words ...string) {
	b.t.Helper()
	contains(b.t, b.text("body"), words...)
}

// awaits is sees for a page that changes by itself. It may be between two loads, where a script fails.
func (b *browser) awaits(words string) {
	b.t.Helper()
	testkit.Eventually(b.t, "the page to say "+words, func() bool {
		text, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`document.readyState === "complete" ? document.body.innerText : ""`))
		return strings.Contains(text, words)
	})
}

// marks checks which controls are marked as refused, by their names.
func (b *browser) marks(names ...string) {
	b.t.Helper()
	equal(b.t, "the refused controls", evaluate[[]string](b, `[...document.querySelectorAll("[aria-invalid=true]")].map((e) => e.id)`), names)
}
