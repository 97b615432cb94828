package e2e

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/pressly/goose/v3"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/oauthserver"
	"sluice/migrations"

	_ "github.com/jackc/pgx/v5/stdlib"
)

// settledRows says, for each table that a restore changes, which of its rows it must leave alone. Any other table, a new
// one too, must come back whole.
var settledRows = map[string]string{
	"calls": "status = 'succeeded'", "runs": "status = 'completed'", "consents": "status = 'succeeded'", "audit_events": "action <> 'restore'",
	"routines": "false", "sessions": "false", "client_tokens": "false", "deliveries": "false", "revocations": "false", "outbox": "false",
	"research_jobs": "status = 'COMPLETE'", "research_pipelines": "false",
	"documents": "status = 'ready'",
}

func (s *instance) unsettledRows(t testing.TB) []string {
	var selects []string
	for _, table := range s.tables(t) {
		rows := "SELECT '" + table + "' || whole::text FROM " + table + " whole"
		if kept, settled := settledRows[table]; settled {
			rows += " WHERE " + kept
		}
		selects = append(selects, rows)
	}
	return s.query(t, strings.Join(selects, " UNION ALL ")+" ORDER BY 1")
}

func TestARestoreBringsEverythingBackAndRepeatsNoEffect(t *testing.T) {
	t.Parallel()
	b, file := newBusy(t), filepath.Join(t.TempDir(), "sluice.backup")
	old := b.sluice
	contains(t, old.changed(t, "SLUICE_MASTER_KEY=").succeeds(t, "backup", file), "does not hold the master key")
	backedUp := old.unsettledRows(t)

	// The deployment goes on, and does all that was open in the backup.
	old.run(t)
	b.owner.approve(b.waiting)
	b.owner.approve(b.byRun)
	b.owner.await(b.approved, "succeeded")
	b.owner.await(b.waiting, "succeeded")
	b.owner.answer(b.open)
	equal(t, "the sign-in", b.owner.finishSignIn(b.callback).Status, "succeeded")
	old.delivered(t)
	revocations := func() int { return len(b.signedIn.provider.Requests(oauthserver.Revocation)) }
	testkit.Eventually(t, "the revocation", func() bool { return len(old.query(t, "SELECT id::text FROM revocations")) == 0 })
	old.stop(t)
	outside := func() []int {
		return []int{len(b.server.Effects()), len(b.model.Requests()), len(b.hooks.got(t, 2)), revocations(), len(b.signedIn.provider.Requests(oauthserver.AuthorizationCode))}
	}
	before := outside()

	// At the same address, so that nothing but the restore can have ended a token.
	restored := &instance{URL: old.URL, args: old.args, settings: slices.Concat(old.settings, emptyStores(t))}
	contains(t, restored.succeeds(t, "restore", file), "2  open calls ended as outcome_unknown", "2  approvals still wait", "1  open runs failed",
		"2  routines and watches are paused", "1  open searches ended", "1  pipelines are paused", "Warning: every change since", "revocations too")
	equal(t, "the rows", restored.unsettledRows(t), backedUp)
	equal(t, "the workflows to wake", restored.query(t, "SELECT workflow || subject FROM outbox ORDER BY 1"), []string{"Call" + b.byApp.ID, "Call" + b.waiting.ID, "ResearchJob" + b.searching.JobID})
	equal(t, "what is left to send", restored.query(t, "SELECT id::text FROM deliveries UNION ALL SELECT id::text FROM revocations"), []string{})
	restored.runFor(t)

	b.owner.get("/me").refused(401)
	b.app.lists(b.agent, b.tokens).want(401)
	b.app.refresh(b.tokens.Refresh).declined(400, "invalid_grant")
	owner := restored.administrator(t)
	contains(t, owner.get("/audit-events").Body, "sluice restore")
	contains(t, b.bot.await(b.approved, "outcome_unknown").Error, "restored from a backup")
	owner.await(b.byRun, "outcome_unknown")
	contains(t, owner.reaches(b.open, "failed").Error, "restored from a backup")
	equal(t, "the routine", owner.routine("/routines", b.routine).Status, "paused")
	equal(t, "the pipeline", as[pipeline](owner.get(b.pipeline.path()), 200).Status, "paused")
	owner.ends(b.searched, "COMPLETE", "target_reached", 10, 0)
	owner.ends(owner.jobIs(b.searching, "charged IS NOT NULL"), "FAILED", "restored", 0, 0)
	contains(t, owner.settles(b.unread, "failed").Error, "restored from a backup")
	owner.post("/documents/"+b.unread.ID+"/retry", nil).want(200)
	owner.settles(b.unread, "ready")
	equal(t, "the documents that are found", len(owner.lookUp("refund").Items), 2)
	equal(t, "the sign-in", owner.finishSignIn(b.callback).Status, "failed")
	contains(t, string(b.bot.read(b.done.ID).Result), "done")
	equal(t, "the finished run", owner.answer(b.answered), b.answered.Output)
	b.readsWithItsGrant()
	type credits struct{ Available, Reserved int }
	equal(t, "the credits", as[credits](owner.get("/credits"), 200), credits{100 - 5*7, 4 * 7})

	equal(t, "the approvals that say that they may have run", strings.Count(owner.get("/approvals").Body, `"may_have_run":true`), 2)
	contains(t, owner.page("/approvals/"+b.waiting.ID).want(200).Body, "This call may already have run.")
	contains(t, b.bot.mcp(b.agent, oldEra).wait(b.waiting).text(), "may have run before")
	contains(t, owner.terminal("approvals:decide").run(0, "approvals"), "may have run since")
	owner.decide(owner.approvalOf(b.waiting), false).want(200)
	contains(t, b.bot.await(b.waiting, "rejected").Error, "may have run earlier")
	lacks(t, owner.page("/approvals/"+b.waiting.ID).want(200).Body, "did not run")
	owner.post("/calls/"+b.approved.ID+"/settle", object{"outcome": "done"}).want(200)
	equal(t, "the credits once those are settled", as[credits](owner.get("/credits"), 200), credits{100 - 4*7, 2 * 7})
	owner.delete("/webhooks/" + as[list[webhook]](owner.get("/webhooks"), 200).Items[0].ID).want(204)
	equal(t, "the writes, turns, webhook requests, revocations and code exchanges", outside(), before)

	// An approval outlasts its caller's sign-in, and is the one way to an effect.
	owner.approve(b.byApp)
	owner.await(b.byApp, "succeeded")
	equal(t, "the writes since the restore", b.server.Effects()[before[0]:], []string{`{"is":"byApp"}`})
	lacks(t, owner.get("/approvals/"+b.hold(`{}`).ID).want(200).Body, `"may_have_run":true`)
}

func TestARestoreRefusesWhatItCouldNotFinish(t *testing.T) {
	t.Parallel()
	source, folder := start(t), t.TempDir()
	s := source.administrator(t).scene("writes", mcpserver.Options{})
	withdrawn, lapsed := s.hold(`{"n":1}`), s.hold(`{"n":2}`)
	file, key := filepath.Join(folder, "whole"), source.setting("SLUICE_MASTER_KEY")
	source.succeeds(t, "backup", file)
	whole, err := os.ReadFile(file)
	must(t, err)
	stat, err := os.Stat(file)
	must(t, err)
	equal(t, "the backup's mode", stat.Mode(), 0o600)
	contains(t, source.fails(t, "backup", file), "exists")
	wrongKey := "SLUICE_MASTER_KEY=" + newMasterKey()
	contains(t, source.changed(t, wrongKey).fails(t, "backup", "--with-key", filepath.Join(folder, "keyed")), "SLUICE_MASTER_KEY holds another")
	target := source.changed(t, emptyStores(t)...)
	contains(t, target.fails(t, "backup", filepath.Join(folder, "nothing")), "holds nothing of Sluice's")
	left, err := os.ReadDir(folder)
	must(t, err)
	equal(t, "the files after three backups that failed", len(left), 1)

	saved := func(content []byte) string {
		path := filepath.Join(t.TempDir(), "backup")
		must(t, os.WriteFile(path, content, 0o600))
		return path
	}
	damaged := slices.Clone(whole)
	damaged[len(damaged)-6] ^= 1
	contains(t, target.fails(t, "restore", saved(whole[:len(whole)-100])), "nothing was restored", "cut short")
	contains(t, target.fails(t, "restore", saved(damaged)), "nothing was restored", "damaged")
	contains(t, target.fails(t, "restore", "--check", saved(damaged)), "damaged")
	contains(t, target.fails(t, "restore", saved([]byte("-- PostgreSQL database dump\n"))), "not a file that sluice backup wrote")
	refusal := target.changed(t, wrongKey).fails(t, "restore", file)
	contains(t, refusal, "SLUICE_MASTER_KEY holds another")
	lacks(t, refusal, key)
	contains(t, target.changed(t, "SLUICE_MASTER_KEY=").fails(t, "restore", file), "SLUICE_MASTER_KEY", "the backup does not hold it")
	contains(t, target.changed(t, "SLUICE_TEMPORAL_NAMESPACE=default").fails(t, "restore", file), "SLUICE_TEMPORAL_NAMESPACE", "empty Temporal")
	contains(t, target.changed(t, "SLUICE_TEMPORAL_NAMESPACE=missing").fails(t, "restore", file), "SLUICE_TEMPORAL_NAMESPACE", "missing")
	contains(t, source.fails(t, "restore", file), "not empty")

	// A signal in the middle is a failure too. The stream stalls before its end.
	interrupted := command(t, target.settings, "restore", "-")
	feed, err := interrupted.StdinPipe()
	must(t, err)
	running := spawn(t, interrupted, &output{})
	go func() { _, _ = feed.Write(whole[:len(whole)-100]) }()
	testkit.Eventually(t, "the restore to load", func() bool {
		return len(target.query(t, "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY %'")) > 0
	})
	must(t, interrupted.Process.Signal(syscall.SIGTERM))
	must(t, feed.Close())
	equal(t, "the exit code of an interrupted restore", running.wait(), 1)
	equal(t, "the tables after all of that", target.tables(t), []string{})

	// Through a pipe, from a deployment that is serving.
	backup, restore := command(t, source.settings, "backup", "-"), command(t, target.settings, "restore", "-")
	piped, err := backup.Output()
	must(t, err)
	restore.Stdin = bytes.NewReader(piped)
	printed, code := finish(t, restore)
	equal(t, "the exit code after "+printed, code, 0)
	target.query(t, "UPDATE calls SET expires_at = now(), due_at = now() WHERE id = $1", lapsed.ID)
	bot := s.bot.on(target.runFor(t))
	contains(t, bot.await(lapsed, "outcome_unknown").Error, "restored from a backup")
	equal(t, "a restored call that is withdrawn", as[call](bot.post("/calls/"+withdrawn.ID+"/cancel", object{}), 200).Status, "outcome_unknown")
}

func TestAnOlderBackupIsMigratedAndANewerDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	older, file := newInstance(t, outsideStores(t, testkit.Database(t))), filepath.Join(t.TempDir(), "older")
	database, err := sql.Open("pgx", older.setting("SLUICE_DATABASE_URL"))
	must(t, err)
	defer database.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, database, migrations.Files)
	must(t, err)
	_, err = provider.UpTo(t.Context(), 11)
	must(t, err)
	// The next migration makes a removal of this, which it can do only once the rows are loaded.
	_, err = database.ExecContext(t.Context(), `
		INSERT INTO organizations (id, name) VALUES (gen_random_uuid(), 'Acme');
		INSERT INTO users (id, email, password_hash) VALUES (gen_random_uuid(), 'left@example.com', '');
		INSERT INTO audit_events SELECT gen_random_uuid(), o.id, 'person', u.id, '', '', 'remove_member', u.id, 'done', '' FROM organizations o, users u`)
	must(t, err)
	contains(t, older.succeeds(t, "backup", file), "schema version 11")
	const version = "SELECT max(version_id)::text FROM goose_db_version"
	equal(t, "the version of what was backed up", older.query(t, version), []string{"11"})

	restored := older.changed(t, emptyStores(t)...)
	restored.succeeds(t, "restore", file)
	equal(t, "the restored version", restored.query(t, version), shared(t).query(t, version))
	equal(t, "the removals", restored.query(t, "SELECT email FROM removals JOIN users ON id = user_id"), []string{"left@example.com"})

	restored.query(t, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)")
	restored = restored.changed(t, "SLUICE_NEW_MASTER_KEY="+newMasterKey())
	for _, args := range [][]string{{"serve"}, {"doctor"}, {"recover", adminEmail}, {"backup", "-"}, {"vault", "rotate"}} {
		contains(t, restored.fails(t, args...), "schema version 99999", "run the newer release")
	}
	target := older.changed(t, "SLUICE_DATABASE_URL="+testkit.Database(t))
	contains(t, target.fails(t, "restore", newerBackup(t)), "from a newer Sluice (v99.0.0, schema version 99999)")
	equal(t, "the tables", target.tables(t), []string{})
}

// newerBackup is the start of one from a release to come, written out here as the docs describe the format.
func newerBackup(t testing.TB) string {
	header, err := json.Marshal(object{"release": "v99.0.0", "schema": 99999, "not_known_yet": true})
	must(t, err)
	text := "sluice backup 1\n" + string(header) + "\n\n"
	path := filepath.Join(t.TempDir(), "newer")
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	_, err = fmt.Fprintf(zipped, "%s%x\n", text, sha256.Sum256([]byte(text)))
	must(t, errors.Join(err, zipped.Close(), os.WriteFile(path, file.Bytes(), 0o600)))
	return path
}

func TestTheEmbeddedEngineIsBackedUpRotatedAndLeft(t *testing.T) {
	t.Parallel()
	folder, files := dataDir(t), t.TempDir()
	keyFile, keyed, plain := filepath.Join(folder, "master.key"), filepath.Join(files, "keyed"), filepath.Join(files, "plain")
	read := func(path string) string {
		text, err := os.ReadFile(path)
		must(t, err)
		return strings.TrimSpace(string(text))
	}
	first := newInstance(t, usualSettings, []string{"SLUICE_DATA_DIR=" + folder})
	contains(t, first.fails(t, "backup", plain), "there is no database in "+folder)
	s := first.runFor(t).administrator(t).scene("writes", mcpserver.Options{Token: "marker-token-77aa"})
	held, oldKey := s.hold(`{"n":1}`), read(keyFile)
	printed := first.succeeds(t, "backup", "--with-key", keyed)
	contains(t, printed, "It holds the master key")
	contains(t, first.succeeds(t, "backup", plain), "It does not hold the master key", keyFile)
	contains(t, newInstance(t).succeeds(t, "restore", "--check", keyed), "It holds the master key")
	contains(t, first.fails(t, "vault", "rotate"), "stop every one")
	first.stop(t)

	printed += first.succeeds(t, "vault", "rotate")
	newKey := read(keyFile)
	spares, err := filepath.Glob(keyFile + ".*")
	must(t, err)
	if len(spares) != 1 || read(spares[0]) != oldKey || newKey == oldKey {
		t.Fatalf("want a new key, and the old one in a spare file: %v", spares)
	}
	// As the files are after a crash between the commit and their swap.
	id := regexp.MustCompile(`whose id is (\w+)`).FindStringSubmatch(printed)[1]
	must(t, errors.Join(os.Rename(keyFile, keyFile+"."+id), os.Rename(spares[0], keyFile)))
	first.run(t)
	equal(t, "whether the start finished the swap", read(keyFile) == newKey && read(spares[0]) == oldKey, true)
	contains(t, first.succeeds(t, "doctor"), "data folder", "opens all")
	first.stop(t)

	works := func(on *instance) {
		t.Helper()
		on.runFor(t).administrator(t).approve(held)
		s.bot.on(on).await(held, "succeeded")
		on.stop(t)
	}
	second := first.changed(t, "SLUICE_DATA_DIR="+dataDir(t))
	contains(t, second.fails(t, "restore", plain), "the backup does not hold it")
	printed += second.succeeds(t, "restore", keyed)
	equal(t, "whether the new folder has the backup's key", read(filepath.Join(second.setting("SLUICE_DATA_DIR"), "master.key")) == oldKey, true)
	works(second)

	outside, written := first.changed(t, emptyStores(t)...), filepath.Join(files, "key")
	contains(t, outside.fails(t, "restore", keyed), "--write-key")
	printed += outside.succeeds(t, "restore", "--write-key", written, keyed)
	works(outside.changed(t, "SLUICE_MASTER_KEY="+read(written)))
	s.effects(`{"n":1}`, `{"n":1}`)
	lacks(t, printed, oldKey, newKey)
}
