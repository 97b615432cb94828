package commands

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

func TestApprovalsAreListedAndDecidedFromATerminal(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	term := newTerminal(s.Owner, "approvals:decide")
	assert.Contains(t, term.run(0, "approvals"), "No call waits")
	s.ChangeConnection(object{"label": "Notes\x1b[2J\nforged"})
	const arguments = `{"z":9007199254740993,"a":1.10,"to":"note` + "\u202e\u009b\U000E0041" + `fdp.exe","escaped":"\u0041\n"}`
	first, second, third := s.Hold(arguments), s.Hold(`{"n":2}`), s.Hold(`{"n":3}`)

	printed := term.run(0, "approvals")
	assert.Contains(t, printed, first.ID+"  notes_write", `Notes\u{001B}[2J\u{000A}forged`, "Support bot", `    {
      "z": 9007199254740993,
      "a": 1.10,
      "to": "note\u202e\u009b\udb40\udc41fdp.exe",
      "escaped": "\u0041\n"
    }`)
	assert.NotContains(t, printed, "\x1b", "\u202e", "\u009b")

	assert.Contains(t, newTerminal(s.Owner, "agents:view").run(1, "approvals", "approve", first.ID), "approvals:decide")
	assert.Contains(t, term.run(0, "approvals", "approve", first.ID), "notes_write approved")
	s.Bot.AwaitCall(first, "succeeded")
	// One that has been decided does not stop the others.
	assert.Contains(t, term.run(1, "approvals", "reject", second.ID, first.ID, third.ID, "--note", "Not today."),
		third.ID+"  notes_write rejected", first.ID+": ")
	assert.Equal(t, "the note", s.Bot.AwaitCall(second, "rejected").Note, "Not today.")
	s.WantEffects(arguments)
}

func TestApprovalsPrintsArgumentsThatAreTooLargeForTheList(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "writes", mcpserver.Options{})
	for _, last := range []string{"one", "two", "three"} {
		s.Hold(`{"text":"` + strings.Repeat("x", 3<<20) + `","last":"` + last + `"}`)
	}
	assert.Contains(t, s.Owner.Get("/approvals").Body, `"arguments_omitted":true`)
	assert.Contains(t, newTerminal(s.Owner, "approvals:decide").run(0, "approvals"),
		`"last": "one"`, `"last": "two"`, `"last": "three"`)
}
