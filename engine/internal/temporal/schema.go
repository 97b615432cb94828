package temporal

import (
	"fmt"

	"go.temporal.io/server/common/log"
	"go.temporal.io/server/tools/common/schema"
	"go.temporal.io/server/tools/sql"
)

// migrate runs at every start, so that a newer engine upgrades an older data folder.
func migrate(db Postgres, logger log.Logger) error {
	for database, schemaName := range map[string]string{
		HistoryDatabase:    "postgresql/v12/temporal",
		VisibilityDatabase: "postgresql/v12/visibility",
	} {
		if err := migrateDatabase(db, database, schemaName, logger); err != nil {
			return fmt.Errorf("update the schema of the database %s: %w", database, err)
		}
	}
	return nil
}

func migrateDatabase(db Postgres, database, schemaName string, logger log.Logger) error {
	conn, err := sql.NewConnection(sqlConfig(db, database), logger)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := schema.NewSetupSchemaTask(conn, &schema.SetupConfig{InitialVersion: "0.0"}, logger).Run(); err != nil {
		return err
	}
	return schema.NewUpdateSchemaTask(conn, &schema.UpdateConfig{DBName: database, SchemaName: schemaName}, logger).Run()
}
