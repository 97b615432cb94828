package identity_test

// A feature defines its permissions when it is imported, and these tests use those of other features.
import (
	_ "sluice/internal/knowledge"
	_ "sluice/internal/org/audit"
	_ "sluice/internal/research"
)
