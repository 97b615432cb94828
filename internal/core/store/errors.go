package store

import (
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"sluice/internal/core/fault"
)

// NoRows reports whether a query for one row found none.
func NoRows(err error) bool { return errors.Is(err, pgx.ErrNoRows) }

// OrMissing turns "no rows" into the refusal that there is no such thing, and passes any other error on.
func OrMissing(err error, thing string) error {
	if NoRows(err) {
		return fault.Missing(thing)
	}
	return err
}

// Duplicate reports whether a write broke a unique constraint.
func Duplicate(err error) bool {
	const uniqueViolation = "23505"
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && failure.Code == uniqueViolation
}
