package e2e

import (
	"testing"

	"sluice/internal/testkit/mcpserver"
)

const typedWrite = `{"name":"write","inputSchema":{"type":"object","properties":{"n":{"type":"integer"},"force":{"type":"boolean"}}}}`

func TestNoArgumentTurnsADenialIntoAHoldOrAPass(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "none", mcpserver.Options{Tools: []string{typedWrite}})
	member := s.owner.member("member")
	deny := when("tool == 'write' && (args.n > 5000 || args.?force.orValue(false) == true)", "deny")
	for _, rules := range []object{ruled(deny), ruled(when("args.absent == 1", "allow"), when("args.absent == 2", "hold"), deny)} {
		onBinding := s.owner.publish(bind(s.connection, "none", rules))
		for _, a := range []agent{onBinding, s.agent} {
			if a == s.agent {
				s.change(rules)
			}
			member.submit(a, "notes_write", `{"n":9000}`).refused(403, "denies this call")
			for _, arguments := range []string{`{"n":"9000"}`, `{"N":9000}`, `{"n":9000.000000000000000001}`, `{}`} {
				member.submit(a, "notes_write", arguments).refused(403, `The argument \"n\"`)
			}
			member.submit(a, "notes_write", `{"n":1,"force":"true"}`).refused(403, `The argument \"force\"`, "boolean")
		}
		s.change(ruled())
	}
	equal(t, "the calls that the member could approve", len(member.pending()), 0)
	s.effects()
}

func TestNoRuleOfAConnectionLetsACallPassUnderApprovalAll(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "all", mcpserver.Options{})
	s.change(ruled(when("true", "allow")))
	equal(t, "a write", s.bot.fate(s.agent, "notes_write", `{}`), "held")
	equal(t, "a read", s.bot.fate(s.agent, "notes_read", `{}`), "held")
	s.effects()

	readsAskFirst := merge(when("read_only", "hold"), object{"reason": "Reads ask first in this agent."})
	equal(t, "a read that asks first", s.bot.fate(s.owner.publish(bind(s.connection, "none", ruled(readsAskFirst))), "notes_read", `{}`), "held")
	equal(t, "a write under writes", s.bot.fate(s.owner.publish(bind(s.connection, "writes")), "notes_write", `{}`), "ran")

	platform := s.owner.publish(object{"account": "platform", "approval": "all"})
	equal(t, "the platform's mildest change", s.owner.fate(platform, "platform_set_my_language", `{"language":"de"}`), "held")
}
