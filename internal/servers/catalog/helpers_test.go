package catalog_test

import (
	"time"

	"sluice/internal/testkit/apptest"
)

// justNow marks a record as changed since any sync that has run.
func justNow(more ...object) object {
	return apptest.Merge(object{"updatedAt": time.Now().UTC().Format(time.RFC3339)}, more...)
}
