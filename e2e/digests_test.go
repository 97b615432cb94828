package e2e

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"

	"sluice/internal/admin/keyring"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// digester returns a function that gives, in hex, what a deployment stores as the arguments_hash of some arguments.
func digester(t testing.TB, databaseURL, masterKey string) func(arguments string) string {
	t.Helper()
	var key vault.Key
	must(t, key.UnmarshalText([]byte(masterKey)))
	conn, err := pgx.Connect(t.Context(), databaseURL)
	must(t, err)
	defer conn.Close(t.Context())
	lasting, err := keyring.Lasting(t.Context(), db.New(conn), vault.New(key))
	must(t, err)
	return func(arguments string) string {
		hash := sha256.Sum256([]byte(arguments))
		return hex.EncodeToString(lasting.Digest(hash[:]))
	}
}

func TestTheDatabaseConfirmsNoGuessAtArgumentsOrAPrompt(t *testing.T) {
	t.Parallel()
	h := newHosted(t, "none")
	written := as[call](h.bot.submit(h.agent, "notes_write", `{"pin":1234}`), 200)
	equal(t, "whether the guesses are confirmed", shared(t).query(t, `
		SELECT concat_ws(' ', arguments_hash = guess, request_hash = sha256(uuid_send(agent_id) || guess || tool::bytea))
		FROM calls, sha256('{"pin":1234}') guess WHERE id = $1`, written.ID), []string{"f f"})

	asked := h.owner.ask(h.agent, "1234")
	guess := fmt.Sprintln(h.agent.ID, "00000000-0000-0000-0000-000000000000", false, "1234")
	equal(t, "whether the guess is confirmed", shared(t).query(t, "SELECT (request_hash = sha256($2))::text FROM runs WHERE id = $1", asked.ID, []byte(guess)), []string{"false"})
}

func TestAnUpgradeKeepsIdempotencyKeysAndDropsPlainHashes(t *testing.T) {
	t.Parallel()
	old := newOldDeployment(t)
	keyed := old.query(t, `UPDATE calls SET
			idempotency_key = 'k1', ended_at = now(), caller_kind = 'person', caller_id = (SELECT id FROM users WHERE email = $1),
			request_hash = sha256(uuid_send(agent_id) || sha256('{"n":1}') || tool::bytea)
		WHERE id = (SELECT min(id::text)::uuid FROM calls) RETURNING id::text`, adminEmail)[0]
	plainHashes := old.query(t, "SELECT encode(hash, 'hex') FROM calls, unnest(ARRAY[arguments_hash, request_hash]) hash WHERE hash IS NOT NULL")
	contains(t, old.backedUp(t), plainHashes...)

	old.runFor(t)

	lacks(t, old.backedUp(t), plainHashes...)
	owner := old.administrator(t).with("Idempotency-Key", "k1")
	support, tool := owner.agents()[0], owner.read(keyed).Tool
	equal(t, "the call that a repeat finds", as[call](owner.submit(support, tool, `{"n":1}`), 200).ID, keyed)
	owner.submit(support, tool, `{"n":2}`).refused(409, "another request")
}
