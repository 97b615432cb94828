package e2e

import (
	"strings"
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestApprovalsAreListedAndDecidedFromATerminal(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	term := s.owner.terminal("approvals:decide")
	contains(t, term.run(0, "approvals"), "No call waits")
	s.change(object{"label": "Notes\x1b[2J\nforged"})
	const arguments = `{"z":9007199254740993,"a":1.10,"to":"note` + "\u202e\u009b\U000E0041" + `fdp.exe","escaped":"\u0041\n"}`
	first, second, third := s.hold(arguments), s.hold(`{"n":2}`), s.hold(`{"n":3}`)

	printed := term.run(0, "approvals")
	contains(t, printed, first.ID+"  notes_write", `Notes\u{001B}[2J\u{000A}forged`, "Support bot", `    {
      "z": 9007199254740993,
      "a": 1.10,
      "to": "note\u202e\u009b\udb40\udc41fdp.exe",
      "escaped": "\u0041\n"
    }`)
	lacks(t, printed, "\x1b", "\u202e", "\u009b")

	contains(t, s.owner.terminal("agents:view").run(1, "approvals", "approve", first.ID), "approvals:decide")
	contains(t, term.run(0, "approvals", "approve", first.ID), "notes_write approved")
	s.bot.await(first, "succeeded")
	// One that has been decided does not stop the others.
	contains(t, term.run(1, "approvals", "reject", second.ID, first.ID, third.ID, "--note", "Not today."), third.ID+"  notes_write rejected", first.ID+": ")
	equal(t, "the note", s.bot.await(second, "rejected").Note, "Not today.")
	s.effects(arguments)
}

func TestApprovalsPrintsArgumentsThatAreTooLargeForTheList(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	for _, last := range []string{"one", "two", "three"} {
		s.hold(`{"text":"` + strings.Repeat("x", 3<<20) + `","last":"` + last + `"}`)
	}
	contains(t, s.owner.get("/approvals").Body, `"arguments_omitted":true`)
	contains(t, s.owner.terminal("approvals:decide").run(0, "approvals"), `"last": "one"`, `"last": "two"`, `"last": "three"`)
}
