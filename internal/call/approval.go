package call

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
	"sluice/internal/upstream"
)

// Approval is a held call as the person who decides sees it: as it stood when it was accepted.
type Approval struct {
	ID               uuid.UUID       `json:"id"`
	CallID           uuid.UUID       `json:"call_id"`
	Status           Status          `json:"status" doc:"The call's status."`
	Tool             string          `json:"tool"`
	ServerTool       string          `json:"server_tool"`
	ToolDescription  string          `json:"tool_description" doc:"The server's own words."`
	ToolDefinition   json.RawMessage `json:"tool_definition"`
	Arguments        json.RawMessage `json:"arguments" doc:"What will be sent."`
	ArgumentsOmitted bool            `json:"arguments_omitted,omitzero" doc:"In a list that is too large to hold them, arguments is null: read the approval by its id."`
	Reason           string          `json:"reason" doc:"Why the call is held."`
	AgentID          uuid.UUID       `json:"agent_id"`
	AgentName        string          `json:"agent_name"`
	Caller           string          `json:"caller"`
	CallerKind       op.ActorKind    `json:"caller_kind"`
	ConnectionID     uuid.UUID       `json:"connection_id"`
	Personal         bool            `json:"personal" doc:"Whether the account is the caller's own."`
	AccountName      string          `json:"account_name" doc:"The connection's name."`
	AccountLabel     string          `json:"account_label" doc:"The connection's label, or its name if it has none."`
	Host             string          `json:"host"`
	IdenticalRanAt   *time.Time      `json:"identical_ran_at" doc:"When the same call last ran at the server, if that was in the past day. The present, if it is running."`
	CreatedAt        time.Time       `json:"created_at"`
	ExpiresAt        time.Time       `json:"expires_at"`
	DecidedBy        *string         `json:"decided_by,omitzero"`
	DecidedAt        *time.Time      `json:"decided_at,omitzero"`
	Note             string          `json:"note,omitzero"`
	Error            string          `json:"error,omitzero" doc:"Why the call did not succeed, or has not been sent yet."`
}

// ApprovalCount is the output of CountApprovals.
type ApprovalCount struct {
	Total int64 `json:"total"`
}

// Decision is the input of Decide.
type Decision struct {
	ID       uuid.UUID `json:"id" path:"id"`
	Approved bool      `json:"approved"`
	Note     string    `json:"note,omitzero" maxLength:"2000" doc:"A rejection's note reaches the model."`
}

var decides = []op.Permission{op.ApprovalsDecide}

// The operations on approvals.
var (
	ListApprovals = op.Operation[op.Page, op.List[Approval]]{
		Name: "list_approvals", Route: "GET /approvals", Needs: decides, ReadOnly: true,
		Summary: "List the calls that wait for your decision, oldest first.",
	}
	CountApprovals = op.Operation[op.Nothing, ApprovalCount]{
		Name: "count_approvals", Route: "GET /approvals/count", Needs: decides, ReadOnly: true,
		Summary: "Count the calls that wait for your decision.",
	}
	GetApproval = op.Operation[op.ByID, Approval]{
		Name: "get_approval", Route: "GET /approvals/{id}", Needs: decides, ReadOnly: true,
		Summary: "Read an approval, decided or not.",
	}
	Decide = op.Operation[Decision, Approval]{
		Name: "decide_approval", Route: "POST /approvals/{id}", Needs: decides,
		Summary: "Approve or reject a held call. The first decision stands.",
	}
)

func (s *Service) listApprovals(ctx context.Context, r *op.Request, page op.Page) (list op.List[Approval], err error) {
	count, err := s.countApprovals(ctx, r, op.Nothing{})
	if err != nil {
		return list, err
	}
	ids, err := s.db.ListHeldCalls(ctx, store.ListHeldCallsParams{
		OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, DecidesAll: r.Actor.DecidesAll, Among: r.Actor.AgentIDs,
		PageSize: page.Size(), Skip: page.Offset,
	})
	if err != nil {
		return list, err
	}
	list.Items, err = s.approvals(ctx, ids...)
	list.Total = count.Total
	return list, err
}

func (s *Service) countApprovals(ctx context.Context, r *op.Request, _ op.Nothing) (ApprovalCount, error) {
	if err := s.voidStale(ctx, r.Actor.OrganizationID); err != nil {
		return ApprovalCount{}, err
	}
	total, err := s.db.CountApprovals(ctx, store.CountApprovalsParams{
		OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, DecidesAll: r.Actor.DecidesAll, Among: r.Actor.AgentIDs,
	})
	return ApprovalCount{total}, err
}

func mayApprove(actor op.Actor, row *store.Call) bool { return wasHeld(row) && mayDecide(actor, row) }

func (s *Service) getApproval(ctx context.Context, r *op.Request, in op.ByID) (Approval, error) {
	if _, err := s.find(ctx, r.Actor, in.ID, "approval", mayApprove); err != nil {
		return Approval{}, err
	}
	return s.approval(ctx, in.ID)
}

func (s *Service) decide(ctx context.Context, r *op.Request, in Decision) (Approval, error) {
	if r.Actor.MayBeAnAgent() {
		return Approval{}, fault.New(fault.Forbidden, "Whatever can run an agent cannot decide its calls, unless it is a person.")
	}
	row, err := s.find(ctx, r.Actor, in.ID, "approval", mayApprove)
	if err != nil {
		return Approval{}, err
	}
	decision := store.DecideCallParams{ID: row.ID, Status: string(Running), DecidedBy: r.Actor.Label, Note: strings.TrimSpace(in.Note)}
	verb := "approved"
	if !in.Approved {
		verb, decision.Status, decision.Error = "rejected", string(Rejected), whyRejected
	}
	r.About(row.ID, "%s %s", verb, subject(&row))
	if _, err := s.settle(ctx, r, row, func(tx *store.Tx) (int64, error) { return tx.DecideCall(ctx, decision) }); err != nil {
		return Approval{}, err
	}
	return s.approval(ctx, row.ID)
}

func (s *Service) approval(ctx context.Context, id uuid.UUID) (Approval, error) {
	approvals, err := s.approvals(ctx, id)
	if len(approvals) == 0 {
		return Approval{}, cmp.Or[error](err, fault.Missing("approval"))
	}
	return approvals[0], err
}

func (s *Service) approvals(ctx context.Context, ids ...uuid.UUID) ([]Approval, error) {
	rows, err := s.db.Approvals(ctx, ids)
	return op.Map(rows, func(row store.ApprovalsRow) Approval {
		c := &row.Call
		// The definition was parsed before it was stored.
		tool, _ := upstream.ParseTool(row.Definition)
		a := Approval{
			ID: c.ID, CallID: c.ID, Status: Status(c.Status), Tool: c.Tool, ServerTool: c.ServerTool,
			ToolDescription: tool.Description, ToolDefinition: row.Definition, Reason: row.Reason,
			AgentID: c.AgentID, AgentName: c.AgentName, Caller: c.Caller, CallerKind: op.ActorKind(c.CallerKind),
			ConnectionID: c.ConnectionID, Personal: c.Personal, AccountName: row.AccountName, AccountLabel: cmp.Or(row.AccountLabel, row.AccountName),
			Host: row.Host, CreatedAt: c.CreatedAt, ExpiresAt: *c.ExpiresAt,
			DecidedBy: c.DecidedBy, DecidedAt: c.DecidedAt, Note: c.Note, Error: c.Error,
		}
		if row.TwinID != nil {
			a.IdenticalRanAt = cmp.Or(row.TwinEndedAt, new(time.Now()))
		}
		var unreadable error
		if row.Arguments == nil {
			a.Arguments, a.ArgumentsOmitted = json.RawMessage("null"), true
		} else if a.Arguments, unreadable = s.open(c, argumentsField, row.Arguments); unreadable != nil {
			// One damaged row must not close the inbox. Its call can never be sent.
			s.log.ErrorContext(ctx, "a call's arguments cannot be read", "error", unreadable)
			a.Arguments, a.Error = json.RawMessage("null"), "The stored arguments cannot be read, so this call cannot run."
		}
		return a
	}), err
}
