package e2e

import (
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
)

func TestConsoleTriesARuleAndThenHoldsByIt(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{})
	finance := s.owner.member("viewer")
	b := shared(t).browser(t).become(s.owner)
	b.open("/agents/"+s.agent.ID+"/draft", 200)
	b.press("Rules and approvers", 200)
	b.fill("Rule 1: when", "args.n >")
	b.press("Save draft", 400)
	b.sees("Line 1, column 9")

	b.fill("Rule 1: when", "args.n > 100")
	b.fill("Reason, optional", "Finance sees large refunds.")
	b.click("Try them on a sample call")
	b.fill("Arguments", `{"n": 250}`)
	b.press("Try the rules", 200)
	b.sees("Rule 1 matches: Hold.")
	b.click("Named approvers")
	b.press("Save draft", 400)
	b.click(finance.Email)
	b.fill("Longest allowance, in minutes", "60")
	b.press("Save draft", 200)
	s.owner.post("/agents/"+s.agent.ID+"/publish", object{}).want(200)

	first, second, third := s.hold(`{"n":101}`), s.hold(`{"n":102}`), s.hold(`{"n":103}`)
	b.become(finance).open("/approvals", 200)
	b.sees("Finance sees large refunds.")
	evaluate[any](b, `[...document.querySelectorAll("[name=ids]")].slice(0, 2).forEach((box) => box.click()); 0`)
	b.click("Reject those ticked")
	s.bot.await(first, "rejected")
	s.bot.await(second, "rejected")

	b.awaitsThat(`document.querySelectorAll("[data-finished]").length === 2`)
	b.settled()
	b.choose("What approving covers", "This tool, for 60 min")
	b.click("Approve")
	s.bot.await(third, "succeeded")
	equal(t, "the next call", s.bot.fate(s.agent, "notes_write", `{"n":104}`), "ran")
	b.open("/approvals/allowances", 200)
	b.sees("notes_write", "Support bot")
	b.confirm("Revoke", "End the allowance", "notes_write", "Support bot", "waits for approval again")
	equal(t, "a call after that", s.bot.fate(s.agent, "notes_write", `{"n":105}`), "held")
}

func TestConsoleShowsAndAcceptsChangedTools(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	s.offer(rewordedRead, mcpserver.WriteTool, newRead)
	b := shared(t).browser(t).become(s.owner)
	b.open("/mcp-servers/"+s.connection.ID, 200)
	b.press("Review the changes", 200)
	b.sees("Looks something up.", "marker-files")
	b.click("Hide it")
	b.press("Save", 200)
	b.click("read")
	b.press("Accept those ticked", 200)
	s.bot.mcp(s.agent, newEra).serves("notes_write", "notes_peek")
}

func TestConsolePricesAToolAndSettlesALostCall(t *testing.T) {
	t.Parallel()
	testkit.WithinOneMonth(t)
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	b := shared(t).browser(t).become(s.owner)
	b.open("/mcp-servers/"+s.connection.ID+"/controls", 200)
	s.change(ruled(when("false", "deny")))
	b.fill("Tool 1", "write")
	b.press("Save", 409)
	b.press("Controls", 200)
	b.fill("Tool 1", "write")
	b.fill("Credits a call", "25")
	b.press("Save", 200)
	b.press("Credits", 200)
	b.fill("Credits", "1000")
	b.press("Grant", 200)
	b.choose("Member or agent", "The agent Support")
	b.fill("Monthly cap", "25")
	b.press("Set the cap", 200)

	s.lose(`{}`)
	s.bot.submit(s.agent, "notes_write", `{}`).refused(402, "agent's cap")
	b.open("/approvals/unknown", 200)
	b.press("Settle it", 200)
	b.press("It did not", 200)
	b.sees("Settled by " + s.owner.Email)
	b.press("Credits", 200)
	b.sees("1,000", "Released")
	s.has(credits{1000, 0})
}
