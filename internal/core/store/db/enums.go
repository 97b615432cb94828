// Package db holds the queries that sqlc generates from sql/, and the types of their rows.
package db

// This file is written by hand. It declares the types that sqlc.yaml gives to columns that hold one of a few fixed
// words. The feature that owns a column names the type with an alias, and lists its values. The values are listed
// here only when a method of the type needs them, or when no one feature owns the column.

// ActorKind is how a caller proved who it is.
type ActorKind string

// AuditOutcome says whether an audited action was done or refused.
type AuditOutcome string

// The outcomes of an audited action.
const (
	AuditDone    AuditOutcome = "done"
	AuditRefused AuditOutcome = "refused"
)

// AuthType is how a connection proves itself to its server.
type AuthType string

// ConnectionStatus is what the last check of a server found.
type ConnectionStatus string

// OutageCause is what keeps agents from a connection's tools during an outage.
type OutageCause string

// CatalogAuth is how a service in the catalog lets people in.
type CatalogAuth string

// CatalogSource is who put an entry in the catalog.
type CatalogSource string

// CatalogTaskStatus is where a registry sync or a check of the catalog stands.
type CatalogTaskStatus string

// ModelKind is what a model is for.
type ModelKind string

// NoticeKind is what a notification is about.
type NoticeKind string

// NoticeChannel is the way by which a notification reaches a member.
type NoticeChannel string

// WebhookFormat is the shape of a webhook's body.
type WebhookFormat string

// CallWait is what a call that has been sent is waiting for.
type CallWait string

// CreditEntryKind is what an entry in the ledger did to the balance.
type CreditEntryKind string

// MaterialKind says whether a material is a skill, a context file, a collection or a project.
type MaterialKind string

// ContextMode is how a context file reaches a model.
type ContextMode string

// RunStatus is where a hosted run stands.
type RunStatus string

// RoutineStatus says whether a routine fires.
type RoutineStatus string

// WatchReport says when a watch tells its owner.
type WatchReport string

// PipelineStatus says whether a research pipeline runs.
type PipelineStatus string

// JobStatus is where a research job stands.
type JobStatus string

// JobKind is what started a research job.
type JobKind string

// StopReason is why a research job ended.
type StopReason string

// Role is a member's standing in one organization.
type Role string

// The roles, the highest first.
const (
	RoleOwner    Role = "owner"
	RoleAdmin    Role = "admin"
	RoleBuilder  Role = "builder"
	RoleOperator Role = "operator"
	RoleMember   Role = "member"
	RoleViewer   Role = "viewer"
)

// Above reports whether the role outranks another. The roles below admin are of one rank.
func (r Role) Above(other Role) bool { return r.rank() > other.rank() }

func (r Role) rank() int {
	switch r {
	case RoleOwner:
		return 2
	case RoleAdmin:
		return 1
	default:
		return 0
	}
}

// CallStatus is where a call stands.
type CallStatus string

// A call is in one of the first two statuses until it ends in one of the rest.
const (
	CallAwaitingApproval CallStatus = "awaiting_approval"
	CallRunning          CallStatus = "running"
	CallSucceeded        CallStatus = "succeeded"
	CallFailed           CallStatus = "failed"
	CallRejected         CallStatus = "rejected"
	CallExpired          CallStatus = "expired"
	CallCancelled        CallStatus = "cancelled"
	CallOutcomeUnknown   CallStatus = "outcome_unknown"
)

// Ended reports whether the call is over.
func (s CallStatus) Ended() bool { return s != CallAwaitingApproval && s != CallRunning }

// ConsentStatus is where a sign-in to a server stands.
type ConsentStatus string

// A sign-in passes through the first four statuses in order, and ends in one of the rest.
const (
	ConsentPreparing  ConsentStatus = "preparing"
	ConsentWaiting    ConsentStatus = "waiting"
	ConsentExchanging ConsentStatus = "exchanging"
	ConsentChecking   ConsentStatus = "checking"
	ConsentSucceeded  ConsentStatus = "succeeded"
	ConsentFailed     ConsentStatus = "failed"
	ConsentExpired    ConsentStatus = "expired"
)

// Ended reports whether the sign-in is over.
func (s ConsentStatus) Ended() bool {
	return s == ConsentSucceeded || s == ConsentFailed || s == ConsentExpired
}

// DocumentStatus is how far a document has been taken into a knowledge base.
type DocumentStatus string

// A document passes through the first three statuses in order, and ends in one of the rest.
const (
	DocumentQueued    DocumentStatus = "queued"
	DocumentReading   DocumentStatus = "reading"
	DocumentEmbedding DocumentStatus = "embedding"
	DocumentReady     DocumentStatus = "ready"
	DocumentFailed    DocumentStatus = "failed"
)

// Ended reports whether the document's intake is over.
func (s DocumentStatus) Ended() bool { return s == DocumentReady || s == DocumentFailed }

// CatalogOutcome is the result of a handshake, without a credential, with a server in the catalog.
type CatalogOutcome string

// The outcomes of a handshake.
const (
	CatalogOpen        CatalogOutcome = "open"
	CatalogSignIn      CatalogOutcome = "sign_in"
	CatalogToken       CatalogOutcome = "token"
	CatalogUnreachable CatalogOutcome = "unreachable"
	CatalogBroken      CatalogOutcome = "broken"
	CatalogRefused     CatalogOutcome = "refused"
	CatalogDuplicate   CatalogOutcome = "duplicate"
)

// Answered reports whether an MCP server was there.
func (o CatalogOutcome) Answered() bool {
	return o == CatalogOpen || o == CatalogSignIn || o == CatalogToken
}
