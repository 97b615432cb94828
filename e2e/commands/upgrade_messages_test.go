package commands

import (
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
)

func TestAnUpgradeKeepsStoredMessagesInEnglish(t *testing.T) {
	t.Parallel()
	old := newOldDeployment(t)
	// Text that looks like a stored message must stay text.
	const odd = `{"key":"call.expired"} \ "Zażółć"`
	old.Query(t, "UPDATE calls SET error = $1 WHERE id = (SELECT id FROM calls WHERE status = 'rejected' ORDER BY id LIMIT 1)", odd)
	old.Query(t, "INSERT INTO outages (id, connection_id, error, ended_at) SELECT id, id, $1, now() FROM connections", odd)
	old.Query(t, `INSERT INTO notifications (id, organization_id, user_id, kind, title, body, path)
		SELECT user_id, organization_id, user_id, 'call_ended', 'notes_write ended: rejected', $1, '/' FROM memberships`, odd)
	columns := []string{
		"calls.caller", "calls.error", "call_payloads.reason", "outages.error", "notifications.title", "notifications.body",
	}
	values := func(column, suffix string) []string {
		table, _, _ := strings.Cut(column, ".")
		return old.Query(t, "SELECT coalesce("+column+suffix+", '') FROM "+table+" ORDER BY 1")
	}
	before := map[string][]string{}
	for _, column := range columns {
		before[column] = values(column, "")
	}
	const neverFailed = "SELECT id::text FROM connections WHERE last_error IS NULL ORDER BY id"
	withoutError := old.Query(t, neverFailed)

	old.StartForTest(t)

	for _, column := range columns {
		assert.Equal(t, column, values(column, "->>'text'"), before[column])
	}
	assert.Equal(t, "the connections without an error", old.Query(t, neverFailed), withoutError)
	owner := old.Administrator(t)
	var errorsShown []string
	for _, c := range apptest.As[apptest.List[apptest.Call]](owner.Get("/calls"), 200).Items {
		errorsShown = append(errorsShown, c.Error)
	}
	assert.Contains(t, strings.Join(errorsShown, "\n"), odd, "A person rejected the call, so it did not run.")
	assert.Contains(t, owner.Get("/notifications").Want(200).Body, `"title":"notes_write ended: rejected"`)
}
