package agents

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"sluice/internal/core/policy"
	"sluice/internal/gateway/agent"
)

func TestTheTwoGroupsChangeOnlyWhatTheyStandFor(t *testing.T) {
	written := policy.Rule{When: "read_only", Then: policy.Hold}
	spelled := map[askFirst]agent.Binding{
		{}:              {Approval: agent.HoldNone, Rules: policy.Rules{written}},
		{changes: true}: {Approval: agent.HoldWrites, Rules: policy.Rules{written}},
		{true, true}:    {Approval: agent.HoldAll, Rules: policy.Rules{written}},
		{reads: true}:   {Approval: agent.HoldNone, Rules: policy.Rules{written, agent.HoldReads}},
	}
	for from, before := range spelled {
		for to, want := range spelled {
			got := before
			to.apply(&got)
			if diff := cmp.Diff(want, got); diff != "" || askFirstOf(got) != to {
				t.Errorf("from %s to %s gives %s: %s", from.name(), to.name(), askFirstOf(got).name(), diff)
			}
		}
	}
}
