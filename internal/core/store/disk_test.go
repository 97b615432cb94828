package store_test

import (
	"fmt"
	"syscall"
	"testing"

	"sluice/internal/core/store"
	"sluice/internal/testkit"
)

func TestOnlyTheDatabasesFullDiskIsNamed(t *testing.T) {
	t.Parallel()
	database := open(t, testkit.MigratedDatabase(t))
	raise := func(condition string) error {
		_, err := database.Pool().Exec(t.Context(), "DO $$ BEGIN RAISE "+condition+"; END $$")
		return err
	}
	fromPostgres, outOfMemory := raise("disk_full"), raise("out_of_memory")
	noSpace := fmt.Errorf("write a file: %w", syscall.ENOSPC)
	database.RefuseDuring(func() error { return noSpace })

	for name, c := range map[string]struct {
		err  error
		want bool
	}{
		"Postgres says so":              {fromPostgres, true},
		"whoever runs Postgres says so": {database.Ping(t.Context()), true},
		"Postgres lacks memory":         {outOfMemory, false},
		"another disk is full":          {noSpace, false},
	} {
		if got := store.DiskFull(c.err); got != c.want {
			t.Errorf("%s: DiskFull(%v) = %t", name, c.err, got)
		}
	}
}
