package e2e

import (
	"compress/gzip"
	"database/sql"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"sluice/internal/testkit"
	"sluice/internal/testkit/mcpserver"
	"sluice/internal/testkit/modelserver"
	"sluice/migrations"
)

// The rows in testdata/schema19.sql are sealed under this key, and each secret that they hold in the clear has the mark.
const (
	schema19Key  = "c2NoZW1hLTE5LXRlc3Qta2V5LW9mLTMyLWJ5dGVzISE="
	schema19Mark = "clear-in-19"
)

// oldDeployment is a stopped deployment with the rows that the last release with schema version 19 wrote.
type oldDeployment struct {
	*instance
	// origin is where all of its URLs lead.
	origin string
}

func newOldDeployment(t *testing.T) oldDeployment {
	t.Helper()
	servers := http.NewServeMux()
	tools := mcpserver.New(t, mcpserver.Options{Token: "the-token"})
	model := modelserver.New(t, "the-key", func(modelserver.Request) modelserver.Reply { return modelserver.Reply{Text: "OK"} })
	for name, server := range map[string]string{"shared": tools.URL, "personal": tools.URL, "service": tools.URL, "model": model.URL} {
		prefix := "/" + schema19Mark + "-" + name
		servers.Handle(prefix+"/", forwarding(t, prefix, server))
	}
	front := httptest.NewServer(servers)
	t.Cleanup(front.Close)

	settings := []string{"SLUICE_MASTER_KEY=" + schema19Key, "SLUICE_KEEP_CALLS_DAYS=0"}
	old := oldDeployment{newInstance(t, usualSettings, outsideStores(t, testkit.Database(t)), settings), front.URL}
	database, err := sql.Open("pgx", old.setting("SLUICE_DATABASE_URL"))
	must(t, err)
	defer database.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, database, migrations.Files)
	must(t, err)
	_, err = provider.UpTo(t.Context(), 19)
	must(t, err)
	rows, err := os.ReadFile("testdata/schema19.sql")
	must(t, err)
	_, err = database.ExecContext(t.Context(), strings.ReplaceAll(string(rows), "http://servers.test", front.URL))
	must(t, err)
	return old
}

// backedUp is the text of a backup without the key.
func (s *instance) backedUp(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup")
	s.succeeds(t, "backup", path)
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	must(t, err)
	text, err := io.ReadAll(unzipped)
	must(t, err)
	return string(text)
}

func (old oldDeployment) isSealed(t testing.TB) {
	t.Helper()
	lacks(t, old.backedUp(t), schema19Mark, hexOf(schema19Mark))
	verdicts(t, old.succeeds(t, "doctor"), [3]string{"ok", "schema", "version"}, [3]string{"ok", "master key", "opens all"})
}

// servesAllThatItHad checks a deployment that is running.
func (old oldDeployment) servesAllThatItHad(t testing.TB) {
	t.Helper()
	owner, builder, member := old.administrator(t), old.person(t, "builder@example.com", password), old.person(t, "member@example.com", password)
	at := func(name string) string { return old.origin + "/" + schema19Mark + "-" + name }
	masked := old.origin + "/***/mcp"
	urls := func(c *client, side string) map[string]string {
		byName := map[string]string{}
		for _, listed := range as[list[connection]](c.get(side), 200).Items {
			byName[listed.Name] = listed.URL
			if listed.LastStatus == "ok" {
				contains(t, c.post(side+"/"+listed.ID+"/test", nil).want(200).Body, `"ok":true`)
			}
		}
		return byName
	}
	equal(t, "the owner's URLs", urls(owner, organization), map[string]string{
		"challenged": at("challenged") + "/mcp", "moved": at("shared") + "/mcp", "notes": at("shared") + "/mcp?key=" + schema19Mark, "wiki": at("service") + "/mcp",
	})
	equal(t, "the URLs of the builder, who made all but the first, and entered only that of notes", urls(builder, organization), map[string]string{
		"challenged": masked, "moved": masked, "notes": at("shared") + "/mcp?key=" + schema19Mark, "wiki": masked,
	})
	equal(t, "the member's URLs", urls(member, mine), map[string]string{"typed": at("personal") + "/mcp", "wiki": masked, "gitlab": masked})

	contains(t, owner.get("/mcp-catalog/wiki").Body, at("service"))
	contains(t, member.get("/mcp-catalog/wiki").Body, masked)
	contains(t, owner.get("/mcp-catalog/gitlab").Body, at("client"))
	contains(t, owner.get("/research/sources").Body, at("source"))
	model := as[list[link]](owner.get("/models"), 200).Items[0]
	contains(t, owner.post("/models/"+model.ID+"/test", nil).want(200).Body, `"ok":true`)

	var notes []string
	for _, id := range old.query(t, "SELECT id::text FROM calls ORDER BY id") {
		notes = append(notes, owner.read(id).Note)
	}
	equal(t, "the approver's notes", notes, []string{"Not before " + schema19Mark + " is paid.\nZażółć.", "Agreed with " + schema19Mark + ".", ""})
}

func TestAnUpgradeSealsWhatWasInTheClearThroughACrashAndSeveralStarts(t *testing.T) {
	t.Parallel()
	old := newOldDeployment(t)
	// More values than one transaction seals.
	old.query(t, `INSERT INTO catalog_entries (id, organization_id, source, position, category, key, name, url, description, auth)
		SELECT gen_random_uuid(), organization_id, source, position, category, key || n, name, url, description, auth
		FROM catalog_entries, generate_series(1, 250) n WHERE key = 'wiki'`)
	contains(t, old.backedUp(t), schema19Mark)

	contains(t, old.changed(t, "SLUICE_MASTER_KEY="+newMasterKey()).fails(t, "serve"), "SLUICE_MASTER_KEY holds another")
	verdicts(t, old.succeeds(t, "doctor"), [3]string{"warn", "schema", "not sealed yet"})
	unsealed := func() int { return len(old.query(t, "SELECT field FROM unsealed_values")) }
	waiting := func() int {
		return len(old.query(t, "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"))
	}
	atFirst := unsealed()

	// The last table is held, so that a start is killed with the first batches done.
	holder, err := pgx.Connect(t.Context(), old.setting("SLUICE_DATABASE_URL"))
	must(t, err)
	_, err = holder.Exec(t.Context(), "BEGIN; LOCK TABLE research_sources IN SHARE MODE")
	must(t, err)
	doomed := spawn(t, command(t, old.settings, "serve"), &output{})
	testkit.Eventually(t, "the start to reach the last table", func() bool { return waiting() > 0 })
	doomed.end(syscall.SIGKILL)
	must(t, holder.Close(t.Context()))
	if left := unsealed(); left == 0 || left == atFirst {
		t.Fatalf("the crash left %d of %d values unsealed, and so was not half way", left, atFirst)
	}

	replicas := []*instance{old.instance, old.newReplica(t), old.newReplica(t)}
	together(len(replicas), func(i int) *instance { return replicas[i].runFor(t) })
	old.servesAllThatItHad(t)
	old.isSealed(t)
}

func TestARestoreSealsWhatAnOlderBackupHoldsInTheClear(t *testing.T) {
	t.Parallel()
	old, file := newOldDeployment(t), filepath.Join(t.TempDir(), "older")
	contains(t, old.succeeds(t, "backup", file), "schema version 19")
	old.instance = old.changed(t, emptyStores(t)...)
	old.succeeds(t, "restore", file)

	old.isSealed(t)
	old.runFor(t)
	old.servesAllThatItHad(t)
}

func TestARotationSealsWhatAnOlderDatabaseHoldsInTheClear(t *testing.T) {
	t.Parallel()
	old, newKey := newOldDeployment(t), newMasterKey()
	old.changed(t, "SLUICE_NEW_MASTER_KEY="+newKey).succeeds(t, "vault", "rotate")
	old.instance = old.changed(t, "SLUICE_MASTER_KEY="+newKey)

	old.isSealed(t)
	old.runFor(t)
	old.servesAllThatItHad(t)
}
