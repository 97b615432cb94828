package e2e

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/peers"
)

// portraits saves the page wide and narrow, light and dark, if pictures are wanted.
func (b *browser) portraits(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	size := evaluate[[]int64](b, "[innerWidth, innerHeight]")
	for _, width := range []int64{390, size[0]} {
		perform(b, "size the window", chromedp.EmulateViewport(width, size[1]))
		for _, theme := range []string{"dark", "light"} {
			evaluate[any](b, `document.documentElement.dataset.theme = "`+theme+`"; document.body.offsetTop; document.getAnimations().forEach((a) => a.cancel()); 0`)
			file := filepath.Join(*screenshots, fmt.Sprintf("%s-%d-%s.png", name, width, theme))
			must(b.t, os.WriteFile(file, perform(b, "take a picture", chromedp.FullScreenshot(100)), 0o644))
		}
	}
}

// runAxe opens all that is folded, and then a dialog of each kind. A theme changes only colours, so the dark one gets only their rules.
const runAxe = `(async () => {
	const found = [];
	async function check(part) {
		for (const [theme, runOnly] of [["light"], ["dark", ["color-contrast", "link-in-text-block"]]]) {
			document.documentElement.dataset.theme = theme;
			const {violations} = await axe.run(part, {preload: false, resultTypes: ["violations"], ...(runOnly && {runOnly})});
			for (const {id, nodes} of violations) {
				for (const node of nodes.filter(({impact}) => impact === "serious" || impact === "critical")) {
					found.push(theme + " " + id + ": " + node.html.slice(0, 200) + " " + node.failureSummary.replace(/\s+/g, " "));
				}
			}
		}
	}
	for (const details of document.querySelectorAll("details")) details.open = true;
	await check(document);
	const kinds = new Map([...document.querySelectorAll("dialog")].map((dialog) => [dialog.id.replace(/[0-9a-f-]{36}|\d+/, ""), dialog]));
	for (const dialog of kinds.values()) {
		dialog.showModal();
		await check(dialog);
		dialog.close();
	}
	return found;
})()`

// violations are the serious and critical ones that axe-core finds on the page.
func (b *browser) violations(axe string) []string {
	b.t.Helper()
	// Without this, a colour could be measured halfway from one theme to the other.
	perform(b, "turn transitions off", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}})
	})
	perform(b, "load axe-core", chromedp.Evaluate[any](axe+";0"))
	return perform(b, "run axe-core", chromedp.Evaluate[[]string](runAxe, chromedp.EvalAwaitPromise))
}

var notInAName = regexp.MustCompile(`^http://[^/]+|[0-9a-f-]{36}|(token|request)=.*|\W`)

func TestEveryPageOfTheConsoleIsAccessible(t *testing.T) {
	t.Parallel()
	axe, w := peers.Axe(t), newWorld(t)
	fresh := start(t, "SLUICE_BOOTSTRAP_EMAIL=", "SLUICE_BOOTSTRAP_PASSWORD=")
	b := shared(t).browser(t, fresh.URL)
	perform(b, "size the window", chromedp.EmulateViewport(1280, 860))
	check := func(what string) {
		t.Helper()
		b.portraits(fmt.Sprintf("page-%02d%s", b.pictures, notInAName.ReplaceAllString(what, "_")))
		for _, violation := range b.violations(axe) {
			t.Errorf("%s: %s", what, violation)
		}
	}
	visit := func(pages ...string) {
		t.Helper()
		for _, page := range pages {
			b.open(page, 200)
			check(page)
		}
	}

	// A page that is broken on purpose shows that the check can fail, in either theme.
	b.open("/sign-in", 200)
	evaluate[any](b, `document.querySelector("label").remove(); document.querySelector("h1").style.color = "#222"; 0`)
	contains(t, strings.Join(b.violations(axe), "\n"), "light label: <input", "dark color-contrast: ")

	var setup string
	testkit.Eventually(t, "the setup link", func() bool {
		setup = regexp.MustCompile(`http://\S+` + setupPage + `\?token=\w+`).FindString(fresh.log.String())
		return setup != ""
	})
	b.load("open the setup link", 200, chromedp.Navigate(setup))
	check(setup)
	fresh.stop(t)
	perform(b, "begin a single sign-on", func(ctx context.Context, _ *chromedp.Target) (any, error) {
		return chromedp.Call(ctx, network.SetCookie, network.SetCookieParams{Name: "sluice_sso", Value: "attempt", URL: b.origin})
	})
	visit(signedOutPages(w)...)
	b.open("/sign-in", 200)
	b.signIn(newEmail("nobody"), password, 401)
	check("/sign-in refused")

	b.become(shared(t).administrator(t))
	visit(upkeepPage)

	// The guide's steps, in an organization that has nothing yet.
	newcomer := shared(t).organization(t)
	b.become(newcomer)
	visit("/", "/start", "/start?service=")
	first := newcomer.connect("notes", w.server.URL)
	visit("/start")
	waiting := as[call](newcomer.submit(newcomer.publish(bind(first, "writes")), "notes_write", `{"text":"first"}`), 202)
	visit("/start")
	newcomer.approve(waiting)
	visit("/start")

	b.become(w.owner)
	b.open("/agents/"+w.agent.ID+"/draft?service=", 200)
	b.fill("Server URL", w.protected.URL)
	b.fill("Name", "protected")
	b.click("Sign in with OAuth")
	b.press("Connect", 200)
	b.sees("Sign in at the provider")
	check("/draft awaiting a sign-in")
	lost, things := w.lose(`{"text":"lost"}`), thingPages(w)
	w.thing("/allowances", w.owner)
	w.thing("/mcp-clients", w.owner)
	w.server.Change(func(o *mcpserver.Options) {
		o.Tools = []string{mcpserver.WriteTool, strings.Replace(mcpserver.ReadTool, "Looks", "Digs", 1)}
	})
	w.owner.post(organization+"/"+w.connection.ID+"/test", nil).want(200)
	w.owner.put("/agents/"+w.agent.ID+"/draft", object{"spec": merge(w.model.spec(bind(w.connection, "none")), object{"instructions": "Be brief."})}).want(200)
	visit(slices.Sorted(maps.Keys(consolePages(w.scene, w.hold(letterToCustomer))))...)
	visit(things...)
	visit(consentPage(w), "/approvals/"+lost.ID)
	b.open("/no-such-page", 404)
	check("/no-such-page")

	// The same browser shows that a link and a form say when they are on their way.
	const barIsDrawn = `sessionStorage.bar = getComputedStyle(document.documentElement, "::before").height`
	for _, label := range []string{"Members", "Sign out"} {
		b.load("press "+label, 200, func(ctx context.Context, target *chromedp.Target) (chromedp.Void, error) {
			_, err := chromedp.Evaluate[string](string(b.find("a, button", label))+".click(); "+barIsDrawn)(ctx, target)
			return chromedp.Void{}, err
		})
		equal(t, "the bar after pressing "+label, evaluate[string](b, "sessionStorage.bar"), "3px")
		equal(t, "the bar once the page has come", evaluate[string](b, barIsDrawn), "auto")
	}
}
