package feature

import (
	"context"

	"github.com/google/uuid"

	"sluice/internal/core/store/db"
)

// SealedColumn is a column of sealed values. Its SQL expressions give the vault.Place of each value, and must match the
// place that the feature seals the value for. In them, the column's own table is called t.
type SealedColumn struct {
	Table, Column string
	// Join adds a table that the expressions need, as in "JOIN calls o ON o.id = t.call_id".
	Join string
	// Organization owns the value. The default is t.organization_id.
	Organization string
	// Member owns the value in the organization's place, wherever this expression is given and not null.
	Member string
	// Row is the place's row. The default is t.id.
	Row string
	// FieldSuffix follows "table.column" in the place's field.
	FieldSuffix string

	// StoreMigrated is needed only if an earlier release stored the column in the clear. A migration has no master key,
	// so it moves such values to the table unsealed_values. This function puts a value back, once it has been sealed.
	StoreMigrated func(context.Context, *db.Queries, MigratedValue) error
}

// String returns the column's name as table.column.
func (c SealedColumn) String() string { return c.Table + "." + c.Column }

// MigratedValue is a value that an earlier release stored in the clear.
type MigratedValue struct {
	Row    uuid.UUID
	Plain  string
	Sealed []byte
}

// DigestColumn is a column whose plain hashes a migration has moved to the table unsealed_values.
type DigestColumn struct {
	// Name is table.column.
	Name string
	// Store puts the keyed digest of a hash in its row.
	Store func(q *db.Queries, ctx context.Context, digest []byte, row uuid.UUID) error
}
