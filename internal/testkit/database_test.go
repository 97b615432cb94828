package testkit

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

func TestEachDatabaseIsEmptyAndEndsWithItsTest(t *testing.T) {
	var dropped string
	t.Run("user", func(t *testing.T) {
		dropped = EmptyDatabase(t)
		for _, database := range []string{dropped, EmptyDatabase(t)} {
			if err := execute(database, "CREATE TABLE deployment ()"); err != nil {
				t.Error(err)
			}
		}
	})
	const noSuchDatabase = "3D000"
	err := execute(dropped, "SELECT 1")
	if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != noSuchDatabase {
		t.Errorf("after its test, using the database got %v", err)
	}
}

func TestEachMigratedDatabaseIsACopyOfItsOwn(t *testing.T) {
	for range 2 {
		if err := execute(MigratedDatabase(t), "ALTER TABLE deployment RENAME TO renamed"); err != nil {
			t.Error(err)
		}
	}
}
