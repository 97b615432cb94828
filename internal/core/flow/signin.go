package flow

// The workflows of signing in at a server, and of the tokens that come of it, and then the activities.
const (
	Consent   = "Consent"
	Refresh   = "Refresh"
	Revoke    = "Revoke"
	RenewIdle = "RenewIdle"

	AdvanceConsent = "AdvanceConsent"
	RefreshGrant   = "RefreshGrant"
	RevokeGrant    = "RevokeGrant"
	WakeDueGrants  = "WakeDueGrants"
)
