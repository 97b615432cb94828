package backup

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/jackc/pgx/v5"

	"sluice/internal/core/feature"
	"sluice/internal/core/store/db"
)

// Restored is what a restore did.
type Restored struct {
	Rows int64
	// Foreign names the backup's tables that are not Sluice's, and were left out.
	Foreign []string
	// Outcomes say what became of the work that was open in the backup.
	Outcomes []feature.Outcome
}

// RequireEmpty refuses a database that has any table.
func RequireEmpty(ctx context.Context, database db.DBTX) error {
	tables, err := tablesOf(ctx, database)
	if err != nil || len(tables) == 0 {
		return err
	}
	return fmt.Errorf("the database is not empty (it has the table %s), and a restore overwrites nothing: "+
		"set SLUICE_DATA_DIR to a new folder, or SLUICE_DATABASE_URL to a new database", tables[0].Name)
}

// Restore makes the backup's schema in an empty database, loads it, migrates on to this release's, and settles the work
// that was open. It does all that in a transaction of store.TransactExclusively, so a failure leaves the database empty.
func (r *Reader) Restore(ctx context.Context, tx pgx.Tx, features []feature.Feature) (done Restored, err error) {
	if err := RequireEmpty(ctx, tx); err != nil {
		return done, err
	}
	if _, err := tx.Exec(ctx, textFormats); err != nil {
		return done, err
	}
	if err := r.schema.MigrateWithin(ctx, tx, r.Schema); err != nil {
		return done, err
	}
	done.Foreign, err = r.load(ctx, tx)
	if ctx.Err() != nil {
		return done, ctx.Err()
	}
	// Damage shows at the end of the stream, and is the better explanation of whatever Postgres refused before that.
	rows, damage := r.Verify()
	if damage != nil {
		return done, damage
	}
	if err != nil {
		return done, err
	}
	if err := r.schema.MigrateWithin(ctx, tx, r.schema.Latest()); err != nil {
		return done, err
	}
	done.Rows = rows
	done.Outcomes, err = settle(ctx, db.New(tx), features, r.MadeAt)
	return done, err
}

func (r *Reader) load(ctx context.Context, tx pgx.Tx) (foreign []string, err error) {
	tables, err := tablesOf(ctx, tx)
	if err != nil {
		return nil, err
	}
	if err := r.checkTablesMatch(tables); err != nil {
		return nil, err
	}
	rules, err := rulesOf(ctx, tx)
	if err != nil {
		return nil, err
	}
	var before, after pgx.Batch
	for _, rule := range rules {
		before.Queue(rule.Suspend)
		after.Queue(rule.Resume)
	}
	// Migrations put rows in some tables, which the backup has too.
	before.Queue("TRUNCATE " + nameList(tables))
	for _, s := range r.Sequences {
		after.Queue("SELECT setval(to_regclass($1), $2)", quote(s.Name), s.Value)
	}
	// Without ANALYZE the planner would take every table for empty.
	after.Queue("ANALYZE " + nameList(tables))

	if err := tx.SendBatch(ctx, &before).Close(); err != nil {
		return nil, err
	}
	for _, t := range r.Tables {
		if slices.ContainsFunc(tables, t.sameName) {
			statement := fmt.Sprintf("COPY %s (%s) FROM STDIN", quote(t.Name), t.columnList())
			_, err = tx.Conn().PgConn().CopyFrom(ctx, r.nextTable(), statement)
		} else {
			foreign = append(foreign, t.Name)
			_, err = io.Copy(io.Discard, r.nextTable())
		}
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", t.Name, err)
		}
	}
	return foreign, tx.SendBatch(ctx, &after).Close()
}

func (t Table) sameName(other Table) bool { return t.Name == other.Name }

func (t Table) sameNameAndColumns(other Table) bool {
	return t.sameName(other) && slices.Equal(slices.Sorted(slices.Values(t.Columns)), slices.Sorted(slices.Values(other.Columns)))
}

// checkTablesMatch refuses a backup that would leave a table or a column of the schema unfilled, or has a column too many.
func (h Header) checkTablesMatch(tables []Table) error {
	for _, t := range tables {
		if !slices.ContainsFunc(h.Tables, t.sameNameAndColumns) {
			return fmt.Errorf("the backup does not have the table %s as schema version %d has it: "+
				"its database was changed by hand, or by another build of Sluice (%s)", t.Name, h.Schema, h.Release)
		}
	}
	return nil
}
