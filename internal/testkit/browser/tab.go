package browser

import (
	"context"
	"flag"
	"fmt"
	"os"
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
	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

// Tab is a tab of a real Chromium, with cookies and storage of its own. It finds things as a person does, by their
// labels. Its test fails if a page breaks its content security policy, throws, writes to the console or asks another
// origin for anything.
type Tab struct {
	T      *testing.T
	ctx    context.Context
	Origin string
	// otherOrigins are providers that the test means to visit.
	otherOrigins []string
	Pictures     int

	mu         sync.Mutex
	complaints []string
}

// New opens a tab for the instance, until the test ends. The other origins are those that the test means to visit.
func New(t *testing.T, s *apptest.Instance, otherOrigins ...string) *Tab {
	t.Helper()
	chromium, err := sharedChromium()
	if err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	b := &Tab{T: t, Origin: s.URL, otherOrigins: otherOrigins}
	tab, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext(), chromedp.WithListener(b.watch))
	t.Cleanup(func() {
		closeTab()
		for _, complaint := range b.TakeComplaints() {
			t.Error("the browser complains:", complaint)
		}
	})
	// The tab lives as long as the context of its first action, so that action has no deadline.
	if err := chromedp.Do(tab); err != nil {
		t.Fatalf("open a tab: %v", err)
	}
	b.ctx = tab
	return b
}

func (b *Tab) watch(event any) {
	var complaint string
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		complaint = fmt.Sprintf("%s %+v", event.ExceptionDetails.Text, event.ExceptionDetails.Exception)
	case *runtime.EventConsoleAPICalled:
		complaint = fmt.Sprintf("a call of console.%s", event.Type)
	case *network.EventRequestWillBeSent:
		if !b.mayRequest(event.Request.URL) {
			complaint = "a request for " + event.Request.URL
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

func (b *Tab) mayRequest(url string) bool {
	// Chromium draws the icon of a date control from a data URL. A data URL in a page would break the page's policy,
	// and that is logged.
	if strings.HasPrefix(url, "data:") {
		return true
	}
	isUnder := func(origin string) bool { return strings.HasPrefix(url, origin+"/") }
	return isUnder(b.Origin) || slices.ContainsFunc(b.otherOrigins, isUnder)
}

// TakeComplaints returns what the pages have done wrong so far, which then no longer fails the test.
func (b *Tab) TakeComplaints() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.complaints
	b.complaints = nil
	return taken
}

// Do runs an action, and ends the test if it fails.
func Do[T any](b *Tab, what string, action chromedp.Action[T]) T {
	b.T.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, testkit.Timeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.T.Fatalf("%s: %v", what, err)
	}
	return result
}

// Evaluate runs a script in the page, and returns its value.
func Evaluate[T any](b *Tab, script string) T {
	b.T.Helper()
	return Do(b, script, chromedp.Evaluate[T](script))
}

// Load takes a step that leads to another page, which must come with the status.
func (b *Tab) Load(what string, status int, step chromedp.Action[chromedp.Void]) {
	b.T.Helper()
	response := Do(b, what, func(ctx context.Context, _ *chromedp.Target) (*network.Response, error) {
		return chromedp.RunResponse(ctx, step)
	})
	if int(response.Status) != status {
		b.T.Fatalf("%s: %s answered %d, want %d:\n%s", what, response.URL, response.Status, status, b.Text("body"))
	}
	b.Screenshot()
}

// Screenshots is the flag -screenshots.
var Screenshots = flag.String("screenshots", "", "a folder to save a picture of every page in")

// Screenshot saves a picture of the page, if -screenshots names a folder.
func (b *Tab) Screenshot() {
	b.T.Helper()
	b.Pictures++
	if *Screenshots != "" {
		name := fmt.Sprintf("%s-%02d.png", strings.ReplaceAll(b.T.Name(), "/", "-"), b.Pictures)
		assert.NoError(b.T, os.WriteFile(filepath.Join(*Screenshots, name),
			Do(b, "take a picture", chromedp.FullScreenshot(100)), 0o644))
	}
}
