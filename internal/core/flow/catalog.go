package flow

// The workflows of the catalog, and then the activities.
const (
	RegistrySync = "RegistrySync"
	KeepMirrored = "KeepMirrored"
	CatalogCheck = "CatalogCheck"

	BeginSync    = "BeginSync"
	AdvanceSync  = "AdvanceSync"
	AdvanceCheck = "AdvanceCheck"
)
