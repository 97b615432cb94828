package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"sluice/internal/testkit/mcpserver"
)

func TestConsoleRejectsWithANoteByKeyboard(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	b := shared(t).browser(t).become(s.owner)
	client := s.bot.mcp(s.agent, newEra)
	held := client.hold("notes_write", `{"text":"a"}`)
	b.open(held.ApprovalURL, 200)

	b.keys("nAsk the customer first." + kb.Escape + "r")
	b.load("press Enter on Reject", 200, chromedp.KeyEvent(kb.Enter))
	b.sees("Rejected. The call did not run.", "Decided by "+s.owner.Email, "Ask the customer first.")
	lacks(t, b.source(), `name="decision"`)
	contains(t, client.wait(held).text(), "Ask the customer first.")
	s.effects()
}

func TestConsoleShowsWhatBecameOfACall(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	s := shared(t).scene(t, "writes", mcpserver.Options{OnCall: func(*mcpserver.Call) {
		select {
		case <-release:
		case <-t.Context().Done():
		}
	}})
	b := shared(t).browser(t).become(s.owner)
	b.open(s.hold(`{"text":"a"}`).ApprovalURL, 200)
	lacks(t, b.text("main"), "identical")
	b.press("Approve", 200)
	b.sees("The call is running")
	close(release)
	b.awaits("The call succeeded")

	again := s.hold(`{"text":"a"}`)
	b.open(again.ApprovalURL, 200)
	b.sees("An identical call ran in the past day")
	s.owner.decide(s.owner.approvalOf(again), false).want(200)
	b.press("Approve", 409)
	b.sees("Rejected. The call did not run.")
	s.effects(`{"text":"a"}`)
}

func TestConsoleDecidesOnlyOnAllOfTheArgumentsAndOnPurpose(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	held := s.hold(`{"text":"` + strings.Repeat("a", 100_000) + `the end"}`)
	page := "/approvals/" + held.ID

	inbox := s.owner.page("/approvals").want(200).Body
	contains(t, inbox, `href="`+page+`"`)
	lacks(t, inbox, `action="`+page+`"`, `name="ids"`)
	contains(t, s.owner.page(page+"?decision=approve").want(200).Body, "the end", `name="decision"`)

	s.owner.form(page, "").want(400)
	s.owner.with("Sec-Fetch-Site", "cross-site").form(page, "decision=approve").want(403)
	s.owner.member("member").form(page, "decision=approve").want(404)
	equal(t, "where a key is sent", s.owner.key("approvals:decide").form(page, "decision=approve").want(303).Header.Get("Location"), "/sign-in")
	long := strings.Repeat("n", 2001)
	contains(t, s.owner.form(page, "decision=reject&note="+long).want(400).Body, long, `aria-invalid="true"`)
	s.owner.form(page, "decision=approve&note="+strings.Repeat("n", 1<<20)).want(413)
	equal(t, "the call", s.bot.read(held.ID).Status, "awaiting_approval")
}
