package e2e

import (
	"testing"

	"sluice/internal/testkit/mcpserver"
)

func TestAnApprovedCallRunsAndItsCallerGetsTheResult(t *testing.T) {
	t.Parallel()
	s := shared(t).scene(t, "writes", mcpserver.Options{})
	agent := s.bot.mcp(s.agent, newEra)
	held := agent.hold("notes_write", `{"text":"a"}`)
	s.effects()

	s.owner.approve(held)
	s.owner.await(held, "succeeded")
	equal(t, "the result", agent.wait(held).text(), `write {"text":"a"}`)
	s.effects(`{"text":"a"}`)
}
