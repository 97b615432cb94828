package store

import (
	"sluice/internal/core/store/db"
)

// Pool lets a test run statements of its own the way that the generated queries do.
func (d *DB) Pool() db.DBTX { return d.pool }
