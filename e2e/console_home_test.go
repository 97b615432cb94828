package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"sluice/internal/testkit/mcpserver"
)

func TestConsoleHomeFollowsAnotherReplicaAndLeadsToEachTimeline(t *testing.T) {
	t.Parallel()
	const markup = `<img class=injected src=x>`
	sluice := shared(t)
	owner := sluice.organization(t)
	b := sluice.browser(t).become(owner)
	b.open("/", 200)
	b.sees("Publish your first agent", "Nothing is waiting for you.", "No server is connected yet.", "No calls in this period")
	b.press("Get started", 200)
	b.sees("Pick a server")
	b.press("Activity", 200)
	b.sees("No calls yet")

	h := owner.hosted("openai", "writes", playing(using("notes_read", `{}`), using("notes_write", `{"text":"Refund order 1042"}`)))
	first := h.hold(`{"text":"` + markup + `"}`)
	owner.vote(first, object{"note": markup}).want(200)
	h.bot.await(first, "succeeded")
	const direct = "'durable', false, 'expires_at', null, 'decided_by', null, 'decided_at', null"
	sluice.backdate(t, first, 900, "(1 + 21 * power(n / 900.0, 1.6) + sin(n / 40.0) / 2) * interval '1 hour'", direct+", 'tool', 'notes_search', 'status', CASE WHEN n % 30 = 0 THEN 'failed' ELSE 'succeeded' END")
	sluice.backdate(t, first, 40, "n * interval '31 minutes'", decidedAfter("(1 + n * 7 % 11) * interval '1 minute'"))
	sluice.backdate(t, first, 300, "interval '1 day' + n * interval '25 minutes'", direct+", 'tool', '"+markup+"'")
	sluice.query(t, `INSERT INTO spend SELECT $1, day, $1, 'Support', 1000, 100, (2 + extract(day FROM day)::integer * 7 % 5) * 100000000
		FROM generate_series(date_trunc('month', now(), 'UTC'), now(), interval '24 hours') day`, owner.OrganizationID)
	owner.put("/budget", object{"monthly": 50}).want(200)
	b.press("Home", 200)
	b.sees("Nothing is down.", "In all\n941", "Failed or unknown\n30", "Calls decided\n41", "Budget\n$50.00")
	lacks(t, b.text("main"), "Publish your first agent")

	elsewhere := sharedReplica(t)
	held := as[call](h.bot.on(elsewhere).submit(h.agent, "notes_write", `{"text":"Close ticket 77"}`), 202)
	b.awaits("In all\n942")
	b.awaits("notes_write\n\nSupport · Support bot")
	down := owner.connect("billing", mcpserver.New(t, mcpserver.Options{}).URL, object{"label": "Billing " + markup})
	sluice.query(t, "INSERT INTO outages (id, connection_id, error, started_at) VALUES ($1, $1, 'No answer.', now() - interval '14 minutes')", down.ID)
	b.awaits("Billing " + markup)
	contains(t, b.text("#home-servers"), "Down")
	started := owner.ask(h.agent, "Refund the customer of order 1042.")
	byRun := owner.holds(started)

	intact := func() {
		t.Helper()
		equal(t, "elements injected into "+b.path(), evaluate[int](b, `document.querySelectorAll(".injected").length`), 0)
		equal(t, "what is too wide on "+b.path(), evaluate[int](b, `[document.documentElement, ...document.querySelectorAll(".card")].filter((e) => e.scrollWidth > e.clientWidth).length`), 0)
	}
	b.open("/?period=7d", 200)
	b.sees("In all\n1,244")
	intact()

	b.press("Activity", 200)
	b.choose("Status", "Failed")
	b.press("Filter", 200)
	equal(t, "the failed calls", strings.Count(b.text("tbody"), "Failed"), 30)
	b.fill("Search", "<img")
	b.press("Filter", 200)
	b.sees("Nothing matches")
	b.choose("Status", "Any status")
	b.press("Filter", 200)
	b.press("Older", 200)
	equal(t, "the search on the second page", b.value("Search"), "<img")
	intact()
	b.press(markup, 200)
	b.sees("its arguments and its result were not stored")
	intact()
	b.open("/activity?q="+strings.Repeat("a", 201), 200)
	b.marks("q")

	b.open("/activity/"+held.ID, 200)
	b.sees("Held for approval", "Close ticket 77", "Waiting for a decision")
	owner.on(elsewhere).approve(held)
	b.awaits("Succeeded")
	b.sees("Approved by "+owner.Email, "Result")

	owner.approve(byRun)
	owner.answer(started)
	b.open("/runs?status=failed", 200)
	b.sees("Nothing matches")
	b.press("Clear", 200)
	b.press("Support", 200)
	b.sees("Requested", "Refund the customer", "Step 3")
	contains(t, b.text(".thread > .event:last-child"), "Completed")
	b.click("notes_write")
	b.press("This call's timeline", 200)
	equal(t, "the call of the run", b.path(), "/activity/"+byRun.ID)
	b.press("The run that made this call", 200)

	b.click("Dark")
	h.hold(`{}`)
	for _, width := range []int64{1280, 390} {
		perform(b, "size the window", chromedp.EmulateViewport(width, 844))
		for _, path := range []string{"/", "/activity?period=24h", "/runs/" + started.ID, "/activity/" + first.ID} {
			b.open(path, 200)
			intact()
		}
	}
	for _, part := range []string{"li:first-child .json", "blockquote", "li:last-child .json"} {
		contains(t, b.text(".timeline "+part), markup)
	}
}
