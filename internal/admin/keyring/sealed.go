// Package keyring works on every value in the database that is sealed under the master key. It rotates that key, checks
// that the key opens them all, and seals what an earlier release stored in the clear. It also keeps the one key that is
// itself sealed.
package keyring

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"sluice/internal/core/feature"
	"sluice/internal/core/vault"
)

const nilUUID = "'00000000-0000-0000-0000-000000000000'::uuid"

// stateKey is the keyring's own sealed column: see Lasting.
var stateKey = feature.SealedColumn{Table: "deployment", Column: "state_key", Organization: nilUUID, Row: nilUUID}

// Keyring knows the sealed columns of every feature.
type Keyring struct {
	columns []feature.SealedColumn
	digests []feature.DigestColumn
}

// New collects the columns of the features. A rotation loses the values of any sealed column that is missing here, so
// a test fails on a column of bytes that is neither listed nor known to be plain.
func New(features []feature.Feature) *Keyring {
	k := &Keyring{columns: []feature.SealedColumn{stateKey}}
	for _, f := range features {
		k.columns = append(k.columns, f.Sealed...)
		k.digests = append(k.digests, f.Digests...)
	}
	return k
}

// Columns names the sealed columns, as table.column.
func (k *Keyring) Columns() []string {
	names := make([]string, len(k.columns))
	for i, column := range k.columns {
		names[i] = column.String()
	}
	return names
}

// sealedValue holds only the head of a value, so that a page of values is small however large they are.
type sealedValue struct {
	// ctid is where the row physically is.
	ctid  pgtype.TID
	place vault.Place
	head  []byte
}

const pageSize = 1000

// forEachPage visits every value of a column. The cursor does not see what visit changes.
func forEachPage(ctx context.Context, tx pgx.Tx, column feature.SealedColumn, visit func([]sealedValue) error) error {
	if _, err := tx.Exec(ctx, "DECLARE sealed NO SCROLL CURSOR FOR "+selectValues(column)); err != nil {
		return err
	}
	scan := func(row pgx.CollectableRow) (sealedValue, error) { return scanValue(column, row) }
	for {
		rows, _ := tx.Query(ctx, fmt.Sprintf("FETCH %d FROM sealed", pageSize), pgx.QueryExecModeDescribeExec)
		page, err := pgx.CollectRows(rows, scan)
		if err != nil {
			return err
		}
		if len(page) == 0 {
			_, err := tx.Exec(ctx, "CLOSE sealed")
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
	}
}

func selectValues(column feature.SealedColumn) string {
	fields := []string{
		"t.ctid",
		cmp.Or(column.Organization, "t.organization_id"),
		cmp.Or(column.Member, "NULL::uuid"),
		cmp.Or(column.Row, "t.id"),
		cmp.Or(column.FieldSuffix, "''::text"),
		fmt.Sprintf("substring(t.%s FOR %d)", column.Column, vault.HeadSize),
	}
	return fmt.Sprintf("SELECT %s FROM %s t %s WHERE t.%s IS NOT NULL",
		strings.Join(fields, ", "), column.Table, column.Join, column.Column)
}

func scanValue(column feature.SealedColumn, row pgx.CollectableRow) (sealedValue, error) {
	var (
		value        sealedValue
		organization uuid.UUID
		member       *uuid.UUID
		fieldSuffix  string
	)
	if err := row.Scan(&value.ctid, &organization, &member, &value.place.Row, &fieldSuffix, &value.head); err != nil {
		return sealedValue{}, err
	}
	value.place.Field = column.String() + fieldSuffix
	value.place.Owner = vault.Organization(organization)
	if member != nil {
		value.place.Owner = vault.Member(*member)
	}
	return value, nil
}
