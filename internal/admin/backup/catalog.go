package backup

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/store/db"
)

// textFormats pins the settings that decide how COPY spells a value, so that any server reads what any other wrote.
const textFormats = `SET LOCAL client_encoding = 'UTF8'; SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL IntervalStyle = 'postgres';
	SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex'; SET LOCAL row_security = off`

// inSluiceSchema is the condition that the relation c is in Sluice's schema, and is no extension's.
const inSluiceSchema = `c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
	AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')`

// Table is a table with its stored columns. Generated columns are left out.
type Table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

func (t Table) columnList() string {
	quoted := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		quoted[i] = quote(column)
	}
	return strings.Join(quoted, ", ")
}

func nameList(tables []Table) string {
	quoted := make([]string, len(tables))
	for i, t := range tables {
		quoted[i] = quote(t.Name)
	}
	return strings.Join(quoted, ", ")
}

// tablesOf asks Postgres, so that no list has to be kept up with the migrations.
func tablesOf(ctx context.Context, database db.DBTX) ([]Table, error) {
	rows, _ := database.Query(ctx, `
		SELECT c.relname::text, ARRAY(
			SELECT a.attname::text FROM pg_attribute a
			WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = '' ORDER BY a.attnum)
		FROM pg_class c WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND `+inSluiceSchema+` ORDER BY c.relname`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Table])
}

// Sequence is a sequence that has been used, with the last value that it gave.
type Sequence struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

func sequencesOf(ctx context.Context, database db.DBTX) ([]Sequence, error) {
	rows, _ := database.Query(ctx, `SELECT sequencename::text, last_value FROM pg_sequences WHERE schemaname = current_schema() AND last_value IS NOT NULL ORDER BY 1`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Sequence])
}

// rule is a foreign key or a trigger, as the statements that suspend it and bring it back.
type rule struct{ Suspend, Resume string }

// rulesOf lists what must not act on rows that are loaded: a foreign key would need an order among the tables, and a
// trigger would do again what it did when the row was new. The statements need a table's owner, and no superuser.
func rulesOf(ctx context.Context, database db.DBTX) ([]rule, error) {
	rows, _ := database.Query(ctx, `
		SELECT format('ALTER TABLE %I DROP CONSTRAINT %I', c.relname, k.conname),
			format('ALTER TABLE %I ADD CONSTRAINT %I %s', c.relname, k.conname, pg_get_constraintdef(k.oid))
		FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid WHERE k.contype = 'f' AND k.conparentid = 0 AND `+inSluiceSchema+`
		UNION ALL
		SELECT format('ALTER TABLE %I DISABLE TRIGGER %I', c.relname, g.tgname), format('ALTER TABLE %I ENABLE TRIGGER %I', c.relname, g.tgname)
		FROM pg_trigger g JOIN pg_class c ON c.oid = g.tgrelid WHERE NOT g.tgisinternal AND g.tgenabled = 'O' AND `+inSluiceSchema)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[rule])
}
