package commands

import (
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestAnUpgradeKeepsIdempotencyKeysAndDropsPlainHashes(t *testing.T) {
	t.Parallel()
	old := newOldDeployment(t)
	keyed := old.Query(t, `UPDATE calls SET
			idempotency_key = 'k1', ended_at = now(), caller_kind = 'person', caller_id = (SELECT id FROM users WHERE email = $1),
			request_hash = sha256(uuid_send(agent_id) || sha256('{"n":1}') || tool::bytea)
		WHERE id = (SELECT min(id::text)::uuid FROM calls) RETURNING id::text`, apptest.AdminEmail)[0]
	plainHashes := old.Query(t, "SELECT encode(hash, 'hex') FROM calls, unnest(ARRAY[arguments_hash, request_hash]) hash WHERE hash IS NOT NULL")
	assert.Contains(t, backedUp(t, old.Instance), plainHashes...)

	old.StartForTest(t)

	assert.NotContains(t, backedUp(t, old.Instance), plainHashes...)
	owner := old.Administrator(t).WithHeader("Idempotency-Key", "k1")
	support, tool := listAgents(owner)[0], owner.ReadCall(keyed).Tool
	assert.Equal(t, "the call that a repeat finds", apptest.As[apptest.Call](owner.Submit(support, tool, `{"n":1}`), 200).ID, keyed)
	owner.Submit(support, tool, `{"n":2}`).Refused(409, "another request")
}
