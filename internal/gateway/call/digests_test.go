package call_test

import (
	"fmt"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestTheDatabaseConfirmsNoGuessAtArgumentsOrAPrompt(t *testing.T) {
	t.Parallel()
	h := apptest.NewHostedScene(t, "none")
	written := apptest.As[apptest.Call](h.Bot.Submit(h.Agent, "notes_write", `{"pin":1234}`), 200)
	assert.Equal(t, "whether the guesses are confirmed", apptest.Shared(t).Query(t, `
		SELECT concat_ws(' ', arguments_hash = guess, request_hash = sha256(uuid_send(agent_id) || guess || tool::bytea))
		FROM calls, sha256('{"pin":1234}') guess WHERE id = $1`, written.ID), []string{"f f"})

	asked := h.Owner.StartRun(h.Agent, "1234")
	guess := fmt.Sprintln(h.Agent.ID, "00000000-0000-0000-0000-000000000000", false, "1234")
	assert.Equal(t, "whether the guess is confirmed",
		apptest.Shared(t).Query(t, "SELECT (request_hash = sha256($2))::text FROM runs WHERE id = $1", asked.ID, []byte(guess)), []string{"false"})
}
