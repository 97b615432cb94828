package backup_test

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"io"
	"io/fs"
	"log/slog"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"sluice/internal/admin/backup"
	"sluice/internal/core/store"
	"sluice/internal/testkit"
)

// future is a migration that has not been written yet, with all that makes a table hard to copy.
const future = `
CREATE TABLE "Hens" (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    egg_id integer,
    "Name" text,
    twice  bigint GENERATED ALWAYS AS (id * 2) STORED,
    gone   text
);
ALTER TABLE "Hens" DROP COLUMN gone;
CREATE TABLE eggs (id serial PRIMARY KEY, hen_id bigint NOT NULL REFERENCES "Hens" ON DELETE CASCADE, yolk bytea, weight float8, age interval, laid date);
ALTER TABLE "Hens" ADD FOREIGN KEY (egg_id) REFERENCES eggs;
CREATE TABLE tally (eggs integer NOT NULL);
INSERT INTO tally VALUES (0);
CREATE FUNCTION count_egg() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN UPDATE tally SET eggs = eggs + 1; RETURN NULL; END $$;
CREATE TRIGGER count_egg AFTER INSERT ON eggs FOR EACH ROW EXECUTE FUNCTION count_egg();
CREATE TABLE words (word text);`

const futureRows = `
INSERT INTO "Hens" ("Name") VALUES (E'two\nlines\tand ü 🐔'), (NULL), ('\N');
INSERT INTO eggs (hen_id, yolk, weight, age, laid) VALUES (1, decode(repeat('00ff0a', 600000), 'hex'), 0.1::float8 + 0.2, '-1 day -2 hours', '2001-02-03'), (2, '', 'NaN', NULL, NULL);
UPDATE "Hens" SET egg_id = 2;
INSERT INTO words VALUES ('\.'), (''), (E'\n\\.\n'), (repeat('a', (1 << 20) - 1) || '\.');`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// schemaWith is this release's, and then more migrations.
func schemaWith(t *testing.T, more ...string) store.Schema {
	files := fstest.MapFS{}
	names, err := fs.Glob(store.Current.Files, "*.sql")
	check(t, err)
	for _, name := range names {
		text, err := fs.ReadFile(store.Current.Files, name)
		check(t, err)
		files[name] = &fstest.MapFile{Data: text}
	}
	for i, text := range more {
		files["9000"+string(rune('0'+i))+"_future.sql"] = &fstest.MapFile{Data: []byte(text)}
	}
	return store.Schema{Files: files}
}

func connect(t *testing.T, address string, statements ...string) *pgx.Conn {
	t.Helper()
	conn, err := store.Connect(t.Context(), address)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close(t.Context()) })
	execute(t, conn, statements...)
	return conn
}

func execute(t *testing.T, conn *pgx.Conn, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		_, err := conn.Exec(t.Context(), statement)
		check(t, err)
	}
}

func query(t *testing.T, conn *pgx.Conn, statement string) []string {
	t.Helper()
	rows, _ := conn.Query(t.Context(), statement)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	check(t, err)
	return values
}

// migrated is a database as sluice serve makes it.
func migrated(t *testing.T) string {
	address := testkit.EmptyDatabase(t)
	database, err := store.Open(t.Context(), address, slog.New(slog.DiscardHandler))
	check(t, err)
	database.Close()
	return address
}

// ownedDatabase is an empty one, reached as a role that owns it and is no superuser, as at a managed service.
func ownedDatabase(t *testing.T) string {
	address, err := url.Parse(testkit.EmptyDatabase(t))
	check(t, err)
	role := "owner_" + strings.ToLower(rand.Text())
	connect(t, address.String(), "CREATE ROLE "+role+" LOGIN PASSWORD 'secret'", "ALTER DATABASE "+address.Path[1:]+" OWNER TO "+role)
	address.User = url.UserPassword(role, "secret")
	return address.String()
}

func write(t *testing.T, to io.Writer, conn *pgx.Conn, schema store.Schema) {
	t.Helper()
	_, _, err := backup.Write(t.Context(), to, backup.Source{Conn: conn, Schema: schema})
	check(t, err)
}

func restore(t *testing.T, file []byte, conn *pgx.Conn, schema store.Schema) (done backup.Restored, _ error) {
	r, err := backup.Open(bytes.NewReader(file), schema)
	if err != nil {
		return done, err
	}
	err = store.TransactExclusively(t.Context(), conn, func(tx pgx.Tx) (err error) {
		done, err = r.Restore(t.Context(), tx, nil)
		return err
	})
	return done, err
}

// contents finds the tables in another way than a backup does, in every schema, and adds what is defined on them.
func contents(t *testing.T, conn *pgx.Conn) map[string][]string {
	execute(t, conn, "RESET ALL")
	all := map[string][]string{"definitions": query(t, conn, `
		SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid), convalidated) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
		UNION ALL SELECT concat_ws(' ', pg_get_triggerdef(oid), tgenabled) FROM pg_trigger WHERE NOT tgisinternal
		UNION ALL SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default, identity_generation) FROM information_schema.columns WHERE table_schema = 'public'
		UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
		UNION ALL SELECT concat_ws(' ', sequencename, last_value) FROM pg_sequences ORDER BY 1`)}
	for _, table := range query(t, conn, `SELECT format('%I.%I', schemaname, tablename) FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`) {
		all[table] = query(t, conn, "SELECT md5(whole::text) || left(whole::text, 100) FROM "+table+" whole ORDER BY 1")
	}
	return all
}

func TestEveryTableOfAnySchemaComesBackAsItWas(t *testing.T) {
	t.Parallel()
	schema := schemaWith(t, future)
	source := connect(t, migrated(t))
	check(t, schema.MigrateWithin(t.Context(), source, schema.Latest()))
	execute(t, source, futureRows, "SET DateStyle = 'SQL, DMY'; SET IntervalStyle = 'sql_standard'; SET extra_float_digits = -3")
	var file bytes.Buffer
	write(t, &file, source, schema)

	target := connect(t, ownedDatabase(t))
	_, err := restore(t, file.Bytes(), target, schema)
	check(t, err)
	want := contents(t, source)
	if diff := cmp.Diff(want, contents(t, target)); diff != "" || len(want["public.words"]) != 4 {
		t.Errorf("the restored database (-source +restored):\n%s", diff)
	}
}

type onFirstWrite struct {
	bytes.Buffer
	do func()
}

func (w *onFirstWrite) Write(p []byte) (int, error) {
	if w.Len() == 0 {
		w.do()
	}
	return w.Buffer.Write(p)
}

func TestABackupIsOfOneMomentAndLeavesOutWhatIsNotSluices(t *testing.T) {
	t.Parallel()
	address := migrated(t)
	const organization = "INSERT INTO organizations (id, name) VALUES (gen_random_uuid(), "
	other := connect(t, address, organization+"'before')", "CREATE TABLE notes AS SELECT 'a scratch table' AS note")
	file := &onFirstWrite{do: func() { execute(t, other, organization+"'during')") }}
	write(t, file, connect(t, address), store.Current)

	target := connect(t, testkit.EmptyDatabase(t))
	done, err := restore(t, file.Bytes(), target, store.Current)
	check(t, err)
	got := [][]string{query(t, other, "SELECT name FROM organizations ORDER BY 1"), query(t, target, "SELECT name FROM organizations"), done.Foreign}
	if diff := cmp.Diff([][]string{{"before", "during"}, {"before"}, {"notes"}}, got); diff != "" {
		t.Errorf("the source's organizations, the restored ones, and what was left out:\n%s", diff)
	}
}

// edited changes the text inside a backup, which gzip's own sum then no longer shows.
func edited(t *testing.T, file []byte, edit func(string) string) []byte {
	r, err := gzip.NewReader(bytes.NewReader(file))
	check(t, err)
	text, err := io.ReadAll(r)
	check(t, err)
	var changed bytes.Buffer
	w := gzip.NewWriter(&changed)
	_, err = io.WriteString(w, edit(string(text)))
	check(t, err)
	check(t, w.Close())
	return changed.Bytes()
}

func TestARestoreThatFailsLeavesTheDatabaseEmpty(t *testing.T) {
	t.Parallel()
	source := connect(t, migrated(t), "INSERT INTO organizations (id, name) VALUES ('aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa', 'Acme')")
	var whole, altered bytes.Buffer
	write(t, &whole, source, store.Current)
	execute(t, source, "ALTER TABLE organizations DROP COLUMN created_at")
	write(t, &altered, source, store.Current)
	replace := func(old, with string) []byte {
		return edited(t, whole.Bytes(), func(text string) string { return strings.Replace(text, old, with, 1) })
	}

	target := connect(t, testkit.EmptyDatabase(t))
	for name, c := range map[string]struct {
		file   []byte
		schema store.Schema
		want   string
	}{
		"a changed value":            {replace("Acme", "Acne"), store.Current, "is damaged"},
		"a value that does not load": {replace("aaaaaaaa-", "not an id"), store.Current, "is damaged"},
		"a changed header":           {replace(`"holds_master_key":false`, `"holds_master_key":true`), store.Current, "is damaged"},
		"a later format":             {replace("sluice backup 1", "sluice backup 2"), store.Current, "newer release"},
		"no last line":               {edited(t, whole.Bytes(), func(text string) string { return text[:len(text)-65] }), store.Current, "cut short"},
		"two in one file":            {bytes.Repeat(whole.Bytes(), 2), store.Current, "is damaged"},
		"a missing column":           {altered.Bytes(), store.Current, "does not have the table organizations"},
		"a migration that fails":     {whole.Bytes(), schemaWith(t, "SELECT 1 / (count(*) - 1) FROM organizations"), "90000_future.sql"},
	} {
		if _, err := restore(t, c.file, target, c.schema); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s, the error is %v", name, err)
		}
		if left := query(t, target, `SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace
			UNION ALL SELECT proname::text FROM pg_proc WHERE pronamespace = 'public'::regnamespace`); len(left) > 0 {
			t.Fatalf("%s left %v", name, left)
		}
	}

	verify := func(file []byte) error {
		r, err := backup.Open(bytes.NewReader(file), store.Current)
		if err == nil {
			_, err = r.Verify()
		}
		return err
	}
	check(t, verify(whole.Bytes()))
	// The first ten bytes are gzip's header, which says nothing of the contents.
	for at := whole.Len() - 1; at >= 10; at -= 1 + (whole.Len()-at)/16 {
		flipped := bytes.Clone(whole.Bytes())
		flipped[at] ^= 0xff
		if cut, changed := verify(whole.Bytes()[:at]), verify(flipped); cut == nil || changed == nil {
			t.Errorf("at byte %d of %d, a cut gave %v and a change %v", at, whole.Len(), cut, changed)
		}
	}
}
