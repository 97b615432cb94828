package e2e

import (
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"sluice/internal/app"
	"sluice/internal/core/vault"
	"sluice/internal/testkit"
)

// plainColumns hold bytes that are not sealed. So does any column whose name ends in _hash.
var plainColumns = []string{
	"call_payloads.definition", "call_waiters.request_key", "cancelled_requests.request_key", "connections.offer", "connections.tool_changes",
	"document_files.content", "embeddings.vector", "sso_attempts.claims", "tool_pins.definitions",
}

func TestEveryColumnOfBytesIsKnownAsSealedOrPlain(t *testing.T) {
	t.Parallel()
	equal(t, "the columns of bytes; add a new one to its feature's Sealed if it is sealed, and to plainColumns if not",
		shared(t).query(t, `SELECT (table_name || '.' || column_name) COLLATE "C" FROM information_schema.columns
			WHERE table_schema = 'public' AND udt_name IN ('bytea', '_bytea') AND column_name NOT LIKE '%\_hash' ORDER BY 1`),
		slices.Sorted(slices.Values(slices.Concat(app.Keyring().Columns(), plainColumns))))
}

func (s *instance) keyID(t testing.TB) string {
	return s.query(t, "SELECT master_key_id FROM deployment")[0]
}

func TestARotationIsAllOrNothingAndEverySecretOutlastsIt(t *testing.T) {
	t.Parallel()
	b, newKey := newBusy(t), newMasterKey()
	sluice := b.sluice
	for _, column := range app.Keyring().Columns() {
		table, name, _ := strings.Cut(column, ".")
		if len(sluice.query(t, "SELECT '' FROM "+table+" WHERE "+name+" IS NOT NULL")) == 0 {
			t.Errorf("newBusy puts nothing in %s, so its rotation is untested", column)
		}
	}
	oldID, before := sluice.keyID(t), sluice.dump(t)
	unchanged := func(after string) {
		t.Helper()
		lines := func(dump string) []string { return slices.Sorted(strings.SplitSeq(dump, "\n")) }
		equal(t, "the database after "+after, lines(sluice.dump(t)), lines(before))
	}
	rotating := sluice.changed(t, "SLUICE_NEW_MASTER_KEY="+newKey)
	contains(t, sluice.fails(t, "vault", "rotate"), "SLUICE_NEW_MASTER_KEY", "required")
	lacks(t, sluice.changed(t, "SLUICE_NEW_MASTER_KEY=marker-short").fails(t, "vault", "rotate"), "marker")
	contains(t, rotating.changed(t, "SLUICE_MASTER_KEY="+newMasterKey()).fails(t, "vault", "rotate"), "SLUICE_MASTER_KEY holds another")

	// The last table is held, so that the rotation is killed with all the others done.
	holder, err := pgx.Connect(t.Context(), sluice.setting("SLUICE_DATABASE_URL"))
	must(t, err)
	_, err = holder.Exec(t.Context(), "BEGIN; LOCK TABLE routines IN SHARE MODE")
	must(t, err)
	doomed := spawn(t, command(t, rotating.settings, "vault", "rotate"), &output{})
	testkit.Eventually(t, "the rotation to reach the last table", func() bool {
		return len(sluice.query(t, "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")) > 0
	})
	contains(t, sluice.fails(t, "serve"), "vault rotate is at work")
	doomed.end(syscall.SIGKILL)
	must(t, holder.Close(t.Context()))
	sluice.disconnected(t)
	unchanged("a crash")

	printed := rotating.succeeds(t, "vault", "rotate")
	lacks(t, printed, newKey, sluice.setting("SLUICE_MASTER_KEY"))
	lacks(t, strings.ReplaceAll(sluice.dump(t), "from the key "+oldID, ""), oldID)
	before = sluice.dump(t)
	contains(t, rotating.succeeds(t, "vault", "rotate"), "already")
	contains(t, sluice.fails(t, "serve"), "SLUICE_MASTER_KEY holds another")
	unchanged("a second rotation to the same key, and a start with the old one")

	sluice.settings = append(sluice.settings, "SLUICE_MASTER_KEY="+newKey)
	sluice.run(t)
	b.bot.await(b.approved, "succeeded")
	b.owner.approve(b.byRun)
	b.owner.answer(b.open)
	equal(t, "the writes", slices.Sorted(slices.Values(b.server.Effects())), []string{`{"is":"approved"}`, `{"is":"byRun"}`, `{"is":"done"}`})
	contains(t, string(b.bot.read(b.done.ID).Result), "done")
	equal(t, "an earlier note", b.bot.read(b.done.ID).Note, "Agreed.")
	equal(t, "an earlier prompt", b.owner.transcript(b.answered).Prompt, "Look.")
	equal(t, "the sign-in that was under way", b.owner.finishSignIn(b.callback).Status, "succeeded")
	b.readsWithItsGrant()
	b.owner.ends(b.searched, "COMPLETE", "target_reached", 10, 0)
	b.owner.ends(b.searching, "COMPLETE", "target_reached", 10, 0)
	b.app.lists(b.agent, b.tokens).want(200)
	b.hooks.got(t, 2)
	contains(t, b.owner.get("/audit-events?limit=200").Body, "rotate_master_key")
}

func TestAProcessThatMissedARotationStopsAndItsClientsGoOn(t *testing.T) {
	t.Parallel()
	direct, newKey := testkit.Database(t), newMasterKey()
	gated, err := url.Parse(direct)
	must(t, err)
	postgres := newGate(t, gated.Host)
	postgres.open.Store(true)
	gated.Host = postgres.address
	sluice := newInstance(t, usualSettings, outsideStores(t, gated.String())).runFor(t)
	s := sluice.administrator(t).scene("none", modern)
	s.askTwice()
	client := s.bot.mcp(s.agent, newEra).declaring(withElicitation)
	first := client.begin("notes_write", `{"n":1}`)
	spoiled := s.owner.connect("spoiled", s.server.URL, object{"auth_token": "spoiled"})
	rotating := sluice.changed(t, "SLUICE_DATABASE_URL="+direct, "SLUICE_NEW_MASTER_KEY="+newKey)
	contains(t, rotating.fails(t, "vault", "rotate"), "stop every one")

	// More values in one column than a rotation reads at a time.
	var oldKey vault.Key
	must(t, oldKey.UnmarshalText([]byte(sluice.setting("SLUICE_MASTER_KEY"))))
	ids, sealed := make([]uuid.UUID, 2100), make([][]byte, 2100)
	for i := range ids {
		ids[i] = uuid.New()
		sealed[i] = vault.New(oldKey).Seal(vault.Place{Owner: vault.Organization(ids[i]), Row: ids[i], Field: "revocations.secret"}, nil)
	}
	rotating.query(t, "INSERT INTO revocations SELECT id, id, secret FROM unnest($1::uuid[], $2::bytea[]) made (id, secret)", ids, sealed)

	postgres.open.Store(false)
	rotating.query(t, "SELECT pg_terminate_backend(pid)::text FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()")
	rotating.disconnected(t)
	rotating.query(t, "UPDATE connections SET credential = set_byte(credential, 20, get_byte(credential, 20) # 1) WHERE id = $1", spoiled.ID)
	contains(t, rotating.fails(t, "vault", "rotate"), "nothing was changed", "connections.credential of "+spoiled.ID, "--skip-unreadable")
	printed := rotating.succeeds(t, "vault", "rotate", "--skip-unreadable")
	contains(t, printed, "1 could not be read")
	equal(t, "the keys that the many are under", rotating.query(t, "SELECT DISTINCT encode(substring(secret FROM 2 FOR 8), 'hex') FROM revocations"), []string{rotating.keyID(t)})
	contains(t, printed, "whose id is "+rotating.keyID(t))

	postgres.open.Store(true)
	equal(t, "the exit code of the process with the old key", sluice.process.wait(), 1)
	contains(t, sluice.log.String(), "the master key has been rotated")
	sluice.kill()
	sluice.settings = append(sluice.settings, "SLUICE_MASTER_KEY="+newKey)
	sluice.run(t)
	second := client.begin("notes_write", `{"n":1}`, answering(first, "first"))
	client.begin("notes_write", `{"n":1}`, answering(second, "second"))
	s.effects(`{"n":1}`)
}
