package flow

import "time"

// The workflows of the catalog.
const (
	RegistrySync = "RegistrySync"
	KeepMirrored = "KeepMirrored"
	CatalogCheck = "CatalogCheck"
)

// SyncStage is where a registry sync stands after a try at a page.
type SyncStage string

// The stages of a sync.
const (
	SyncHasMorePages SyncStage = "more-pages"
	// SyncRegistryIsAway means that the page could not be fetched, for a reason that may pass.
	SyncRegistryIsAway SyncStage = "registry-away"
	SyncHasAllPages    SyncStage = "all-pages"
	SyncHasEnded       SyncStage = "ended"
)

// SyncState is the result of a try at a page.
type SyncState struct {
	Stage SyncStage
	// RetryAfter is the pause that the registry has asked for.
	RetryAfter time.Duration `json:",omitzero"`
}
