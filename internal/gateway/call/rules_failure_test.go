package call_test

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/mcpserver"
)

const typedWrite = `{"name":"write","inputSchema":{"type":"object","properties":{"n":{"type":"integer"},"force":{"type":"boolean"}}}}`

func TestNoArgumentTurnsADenialIntoAHoldOrAPass(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "none", mcpserver.Options{Tools: []string{typedWrite}})
	member := s.Owner.NewMember("member")
	deny := apptest.Rule("tool == 'write' && (args.n > 5000 || args.?force.orValue(false) == true)", "deny")
	failingAllow := apptest.Rule("args.absent == 1", "allow")
	failingHold := apptest.Rule("args.absent == 2", "hold")
	for _, rules := range []object{apptest.Rules(deny), apptest.Rules(failingAllow, failingHold, deny)} {
		onBinding := s.Owner.Publish(apptest.Bind(s.Connection, "none", rules))
		for _, a := range []apptest.Agent{onBinding, s.Agent} {
			if a == s.Agent {
				s.ChangeConnection(rules)
			}
			member.Submit(a, "notes_write", `{"n":9000}`).Refused(403, "denies this call")
			for _, arguments := range []string{`{"n":"9000"}`, `{"N":9000}`, `{"n":9000.000000000000000001}`, `{}`} {
				member.Submit(a, "notes_write", arguments).Refused(403, `The argument \"n\"`)
			}
			member.Submit(a, "notes_write", `{"n":1,"force":"true"}`).Refused(403, `The argument \"force\"`, "boolean")
		}
		s.ChangeConnection(apptest.Rules())
	}
	assert.Equal(t, "the calls that the member could approve", len(member.PendingApprovals()), 0)
	s.WantEffects()
}

func TestNoRuleOfAConnectionLetsACallPassUnderApprovalAll(t *testing.T) {
	t.Parallel()
	s := apptest.Shared(t).NewScene(t, "all", mcpserver.Options{})
	s.ChangeConnection(apptest.Rules(apptest.Rule("true", "allow")))
	assert.Equal(t, "a write", s.Bot.Outcome(s.Agent, "notes_write", `{}`), "held")
	assert.Equal(t, "a read", s.Bot.Outcome(s.Agent, "notes_read", `{}`), "held")
	s.WantEffects()

	readsAskFirst := apptest.Merge(apptest.Rule("read_only", "hold"), object{"reason": "Reads ask first in this agent."})
	assert.Equal(t, "a read that asks first", s.Bot.Outcome(s.Owner.Publish(apptest.Bind(s.Connection, "none",
		apptest.Rules(readsAskFirst))), "notes_read", `{}`), "held")
	assert.Equal(t, "a write under writes",
		s.Bot.Outcome(s.Owner.Publish(apptest.Bind(s.Connection, "writes")), "notes_write", `{}`), "ran")

	platform := s.Owner.Publish(object{"account": "platform", "approval": "all"})
	assert.Equal(t, "the platform's mildest change",
		s.Owner.Outcome(platform, "platform_set_my_language", `{"language":"de"}`), "held")
}
