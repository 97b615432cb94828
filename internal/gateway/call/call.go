package call

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// Status is where a call stands.
type Status = db.CallStatus

// A call is in one of the first two until it ends in one of the rest.
const (
	AwaitingApproval = db.CallAwaitingApproval
	Running          = db.CallRunning
	Succeeded        = db.CallSucceeded
	Failed           = db.CallFailed
	Rejected         = db.CallRejected
	Expired          = db.CallExpired
	Cancelled        = db.CallCancelled
	// OutcomeUnknown was sent and may have run. Only a person has it sent again.
	OutcomeUnknown = db.CallOutcomeUnknown
)

// The reasons that Sluice gives for ends of its own making.
var (
	reasonExpired   = i18n.New("call.expired")
	reasonRejected  = i18n.New("call.rejected")
	reasonWithdrawn = i18n.New("call.withdrawn")
	reasonAbandoned = i18n.New("call.abandoned")
)

// Call is one use of an agent's tool.
type Call struct {
	ID          uuid.UUID       `json:"id"`
	Status      Status          `json:"status" enum:"awaiting_approval,running,succeeded,failed,rejected,expired,cancelled,outcome_unknown"`
	Tool        string          `json:"tool"`
	ServerTool  string          `json:"server_tool"`
	AgentID     uuid.UUID       `json:"agent_id"`
	AgentName   string          `json:"agent_name"`
	Caller      i18n.Message    `json:"caller"`
	Durable     bool            `json:"durable" doc:"Whether it was held, keyed or priced, or its server asked for input or started a task. Only such a call's result is stored."`
	ApprovalURL string          `json:"approval_url,omitzero" doc:"Where a person decides, if the call was held."`
	Approvers   []string        `json:"approvers,omitempty" required:"false" doc:"Where approvers are named, the people who were asked, and who see its arguments."`
	Price       int64           `json:"price,omitzero" doc:"In credits."`
	MayHaveRun  bool            `json:"may_have_run,omitzero" doc:"Set if it was waiting in a backup that has been restored, and may have been sent in between."`
	Result      json.RawMessage `json:"result,omitzero" doc:"The server's own result object. Never in a list, or for a search's call to its vendor."`
	Error       i18n.Message    `json:"error,omitzero" doc:"Why it did not succeed, or why it has not been sent yet."`
	Note        string          `json:"note,omitzero" doc:"What the person who decided wrote."`
	DecidedBy   *string         `json:"decided_by,omitzero"`
	DecidedAt   *time.Time      `json:"decided_at,omitzero"`
	SettledBy   *string         `json:"settled_by,omitzero" doc:"Who said what became of it, when its outcome was unknown."`
	CreatedAt   time.Time       `json:"created_at"`
	ExpiresAt   *time.Time      `json:"expires_at,omitzero"`
	EndedAt     *time.Time      `json:"ended_at,omitzero"`

	// Questions wait for the caller's answers. Like Failure, the server's JSON-RPC error, they are never in a list.
	Questions *Questions    `json:"-"`
	Failure   *mcp.RPCError `json:"-"`
	// IsTask is set once the server has made the call a task.
	IsTask bool `json:"-"`
	// Personal is set for a call through the caller's own account, or the platform.
	Personal bool `json:"-"`
	// Reviewable is set in a log, if the reader may open the call's approval.
	Reviewable bool `json:"-"`
}

// summarize shows a call without its result.
func (s *Service) summarize(row db.Call) Call {
	c := Call{
		ID: row.ID, Status: row.Status, Tool: row.Tool, ServerTool: row.ServerTool, AgentID: row.AgentID,
		AgentName: row.AgentName, Caller: row.Caller, Durable: row.Durable, Error: row.Error, Note: s.openNote(&row),
		DecidedBy: row.DecidedBy, DecidedAt: row.DecidedAt, CreatedAt: row.CreatedAt, ExpiresAt: row.ExpiresAt, EndedAt: row.EndedAt, IsTask: row.WaitsFor == waitsForTask,
		Personal: row.Personal, Approvers: row.SeenBy, Price: row.Price, SettledBy: row.SettledBy, MayHaveRun: row.MayHaveRun,
	}
	if wasHeld(&row) {
		c.ApprovalURL = s.publicURL + "/approvals/" + row.ID.String()
	}
	return c
}

// show leaves out the result of a call through no agent, which may hold more than its member was given or has paid for.
func (s *Service) show(ctx context.Context, row db.Call) (Call, error) {
	if isAgentless(&row) {
		return s.summarize(row), nil
	}
	return s.showWithResult(ctx, row)
}

func (s *Service) showWithResult(ctx context.Context, row db.Call) (Call, error) {
	c := s.summarize(row)
	if !row.Durable || (c.Status != Succeeded && c.Status != Failed && !hasOpenQuestions(&row)) {
		return c, nil
	}
	sealed, err := s.loadResult(ctx, &row)
	if err != nil {
		return c, err
	}
	d, err := s.openDialogue(&row, sealed.Dialogue)
	if c.Failure = d.Failure; hasOpenQuestions(&row) && len(d.Open) > 0 {
		c.Questions = &Questions{d.Round, d.Open}
	}
	if err == nil && c.Status.Ended() && sealed.Result != nil {
		c.Result, err = s.unseal(&row, resultField, sealed.Result)
	}
	return c, err
}

func hasOpenQuestions(row *db.Call) bool { return row.Asks && row.EndedAt == nil }

func wasHeld(row *db.Call) bool { return row.ExpiresAt != nil }

// readCurrent reads a call, first ending it if its approval, its questions or its sender's lease have run out. Whoever looks
// first does that, so it needs no workflow to be running.
func (s *Service) readCurrent(ctx context.Context, id uuid.UUID) (db.CallRow, error) {
	row, err := s.db.Call(ctx, id)
	if err != nil || row.Call.EndedAt != nil || row.Call.DueAt.After(row.Now) {
		return row, err
	}
	switch {
	case row.Call.Status == AwaitingApproval:
		_, err = s.db.ExpireCall(ctx, reasonExpired, id)
	case row.Call.WaitsFor == waitsForInput:
		err = s.db.EndUnansweredCall(ctx, reasonUnanswered, id)
	case row.Call.AttemptID != nil && row.Call.WaitsFor == "" && mayRepeat(&row.Call):
		err = s.db.RepeatCall(ctx, db.RepeatCallParams{ID: id, AttemptID: *row.Call.AttemptID, Error: reasonAbandoned})
	case row.Call.AttemptID != nil && row.Call.WaitsFor == "":
		_, err = s.db.AbandonCall(ctx, reasonAbandoned, id)
	default:
		return row, nil
	}
	if err != nil {
		return row, err
	}
	return s.db.Call(ctx, id)
}

// find reads a call for an actor who passes the test. To anyone else there is no such thing.
func (s *Service) find(ctx context.Context, actor op.Actor, id uuid.UUID, thing string, may func(op.Actor, *db.Call) bool) (db.Call, error) {
	if err := s.cancelStaleCallsOnce(ctx, actor.OrganizationID); err != nil {
		return db.Call{}, err
	}
	row, err := s.readCurrent(ctx, id)
	if err == nil && (row.Call.OrganizationID != actor.OrganizationID || !may(actor, &row.Call)) {
		return db.Call{}, fault.Missing(thing)
	}
	return row.Call, store.OrMissing(err, thing)
}

// isCaller does not count an agent as its person, whose calls through other agents are none of its business.
func isCaller(actor op.Actor, row *db.Call) bool {
	return row.CallerID == actor.ID && (actor.Kind != op.Delegate || actor.Via == row.AgentID)
}

// mayRead also lets a person follow the calls of their own keys.
func mayRead(actor op.Actor, row *db.Call) bool {
	return isCaller(actor, row) || mayReview(actor, row) || (actor.Kind == op.Person && row.UserID == actor.UserID)
}

// hidesResult keeps what the platform told one member from those who only approve their calls, and who may not be
// allowed to see the same. The platform is the one personal account without an id.
func hidesResult(actor op.Actor, row *db.Call) bool {
	return row.Personal && row.ConnectionID == uuid.Nil && row.UserID != actor.UserID && !isCaller(actor, row)
}

// auditSubject names a call in the audit log, which is read by others than the owner of a personal account.
func auditSubject(row *db.Call) string {
	if row.Personal {
		return "a call through their own account"
	}
	return row.Tool + ", asked by " + row.Caller.String()
}

// The sealed fields.
const (
	argumentsField = "call_payloads.arguments"
	dialogueField  = "call_payloads.dialogue"
	resultField    = "call_payloads.result"
)

func vaultPlace(row *db.Call, field string) vault.Place {
	return vault.Place{Owner: vault.Organization(row.OrganizationID), Row: row.ID, Field: field}
}

func (s *Service) unseal(row *db.Call, field string, sealed []byte) (json.RawMessage, error) {
	plain, err := s.vault.Open(vaultPlace(row, field), sealed)
	if err != nil {
		return nil, fmt.Errorf("open %s of call %s: %w", field, row.ID, err)
	}
	return plain, nil
}
