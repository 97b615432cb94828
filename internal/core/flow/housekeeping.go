package flow

// The workflow of housekeeping, and then the activities.
const (
	Housekeeping = "Housekeeping"

	TidyCalls    = "TidyCalls"
	TidyIdentity = "TidyIdentity"
	TidySignIns  = "TidySignIns"
	TidyNotices  = "TidyNotices"
	TidyHealth   = "TidyHealth"
	TidyCatalog  = "TidyCatalog"
	TidyRuns     = "TidyRuns"
)

// CleanUpActivities lists the activities of Housekeeping in the order in which it runs them. Histories hold that order.
func CleanUpActivities() []string {
	return []string{TidyCalls, TidyIdentity, TidySignIns, TidyNotices, TidyHealth, TidyCatalog, TidyRuns}
}
