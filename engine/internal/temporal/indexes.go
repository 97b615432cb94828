package temporal

import (
	"context"
	"fmt"
	"net/url"

	"github.com/jackc/pgx/v5"
)

// rebuildsQuery lists the statements that rebuild each full index of an optional attribute as a partial index. Such an
// index has the namespace as its first column, and the attribute as its second.
const rebuildsQuery = `
	SELECT format('DROP INDEX %s; %s WHERE %I IS NOT NULL', indexrelid::regclass, pg_get_indexdef(indexrelid), attname)
	FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[1]
	WHERE indrelid = 'executions_visibility'::regclass AND indpred IS NULL AND NOT indisunique AND NOT attnotnull`

// narrowIndexes leaves a workflow out of the index of each search attribute that the workflow does not have.
//
// Temporal's schema indexes about 70 attributes, and Sluice's workflows have a handful. The entries for all the others
// would be most of what a workflow costs on disk. A search by an attribute's value can still use the partial index, and
// each index keeps its name, for Temporal's later migrations.
func narrowIndexes(ctx context.Context, db Postgres) error {
	address := url.URL{
		Scheme:   "postgres",
		User:     url.UserPassword(db.User, db.Password),
		Host:     db.Address.String(),
		Path:     VisibilityDatabase,
		RawQuery: "sslmode=disable",
	}
	conn, err := pgx.Connect(ctx, address.String())
	if err != nil {
		return err
	}
	defer conn.Close(ctx)

	rows, _ := conn.Query(ctx, rebuildsQuery)
	rebuilds, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return err
	}
	// Each rebuild is a transaction of its own, so the next start goes on where an interrupted start has stopped.
	for _, rebuild := range rebuilds {
		if _, err := conn.Exec(ctx, rebuild); err != nil {
			return fmt.Errorf("%s: %w", rebuild, err)
		}
	}
	return nil
}
