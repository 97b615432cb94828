package call

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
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
	Reason           i18n.Message    `json:"reason" doc:"Why the call is held."`
	AgentID          uuid.UUID       `json:"agent_id"`
	AgentName        string          `json:"agent_name"`
	Caller           i18n.Message    `json:"caller"`
	CallerKind       op.ActorKind    `json:"caller_kind"`
	ConnectionID     uuid.UUID       `json:"connection_id"`
	Personal         bool            `json:"personal" doc:"Whether the account is the caller's own."`
	AccountName      string          `json:"account_name" doc:"The connection's name."`
	AccountLabel     string          `json:"account_label" doc:"The connection's label, or its name if it has none."`
	Host             string          `json:"host"`
	IdenticalRanAt   *time.Time      `json:"identical_ran_at" doc:"When the same call last ran at the server, if that was in the past day. The present, if it is running."`
	StoppedWaitingAt *time.Time      `json:"stopped_waiting_at,omitzero" doc:"While it waits: when its MCP client lost its connection, if the client has not come back."`
	CreatedAt        time.Time       `json:"created_at"`
	ExpiresAt        *time.Time      `json:"expires_at" doc:"Null for a call of unknown outcome that was never held."`
	Price            int64           `json:"price,omitzero" doc:"In credits."`
	EarlierAttempts  int32           `json:"earlier_attempts,omitzero" doc:"How often it has been sent before, with an unknown outcome."`
	MayHaveRun       bool            `json:"may_have_run" doc:"Set if it was restored from a backup, after which it may have been approved and sent."`
	MayDecide        bool            `json:"may_decide" doc:"Whether you are one of its approvers, and have not approved yet."`
	Approvers        []string        `json:"approvers,omitempty" required:"false" doc:"Where approvers are named, the people who were asked."`
	ApprovedBy       []string        `json:"approved_by,omitempty" required:"false" doc:"While it waits for its quorum."`
	ApprovalsMissing int             `json:"approvals_missing" doc:"How many more people must approve, at least."`
	MaxAllowMinutes  int32           `json:"max_allow_minutes" doc:"How long an approver may let its caller use its tool unasked."`
	SettledBy        *string         `json:"settled_by,omitzero"`
	DecidedBy        *string         `json:"decided_by,omitzero"`
	DecidedAt        *time.Time      `json:"decided_at,omitzero"`
	Note             string          `json:"note,omitzero"`
	Error            i18n.Message    `json:"error,omitzero" doc:"Why the call did not succeed, or has not been sent yet."`
}

// ApprovalCount is the output of CountApprovals.
type ApprovalCount struct {
	Total int64 `json:"total"`
}

var needsDecide = []op.Permission{op.ApprovalsDecide}

// The operations on approvals.
var (
	ListApprovals = op.Operation[op.Page, op.List[Approval]]{
		Name: "list_approvals", Route: "GET /approvals", Needs: needsDecide, ReadOnly: true,
		Summary: "List the calls that wait for your decision, oldest first.",
	}
	CountApprovals = op.Operation[op.Nothing, ApprovalCount]{
		Name: "count_approvals", Route: "GET /approvals/count", Needs: needsDecide, ReadOnly: true,
		Summary: "Count the calls that wait for your decision.",
	}
	GetApproval = op.Operation[op.ByID, Approval]{
		Name: "get_approval", Route: "GET /approvals/{id}", Needs: needsDecide, ReadOnly: true,
		Summary: "Read an approval, decided or not.",
	}
)

func (s *Service) listApprovals(ctx context.Context, r *op.Request, page op.Page) (list op.List[Approval], err error) {
	count, err := s.countApprovals(ctx, r, op.Nothing{})
	if err != nil {
		return list, err
	}
	ids, err := s.db.ListHeldCalls(ctx, db.ListHeldCallsParams{
		OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, DecidesAll: r.Actor.DecidesAll, Names: r.Actor.Names(), Among: r.Actor.AgentIDs,
		PageSize: page.Size(), Skip: page.Offset,
	})
	if err != nil {
		return list, err
	}
	list.Items, err = s.approvals(ctx, r.Actor, ids...)
	list.Total = count.Total
	return list, err
}

func (s *Service) countApprovals(ctx context.Context, r *op.Request, _ op.Nothing) (ApprovalCount, error) {
	if err := s.cancelStaleCallsOnce(ctx, r.Actor.OrganizationID); err != nil {
		return ApprovalCount{}, err
	}
	total, err := s.db.CountApprovals(ctx, db.CountApprovalsParams{
		OrganizationID: r.Actor.OrganizationID, UserID: r.Actor.UserID, DecidesAll: r.Actor.DecidesAll, Names: r.Actor.Names(), Among: r.Actor.AgentIDs,
	})
	return ApprovalCount{total}, err
}

// mayReview admits to a call that was held or has been in doubt its approvers, and its own member, who may be none of them.
func mayReview(actor op.Actor, row *db.Call) bool {
	doubted := row.Durable && (row.Status == OutcomeUnknown || row.SettledBy != nil)
	return (wasHeld(row) || doubted) && (mayDecide(actor, row) || isOwn(actor, row))
}

func isOwn(actor op.Actor, row *db.Call) bool {
	return row.UserID == actor.UserID && actor.Can(op.ApprovalsDecide) && actor.Reaches(row.AgentID)
}

func (s *Service) getApproval(ctx context.Context, r *op.Request, in op.ByID) (Approval, error) {
	if _, err := s.find(ctx, r.Actor, in.ID, "approval", mayReview); err != nil {
		return Approval{}, err
	}
	return s.approval(ctx, r.Actor, in.ID)
}

func (s *Service) approval(ctx context.Context, reader op.Actor, id uuid.UUID) (Approval, error) {
	approvals, err := s.approvals(ctx, reader, id)
	if len(approvals) == 0 {
		return Approval{}, cmp.Or[error](err, fault.Missing("approval"))
	}
	return approvals[0], err
}

func (s *Service) approvals(ctx context.Context, reader op.Actor, ids ...uuid.UUID) ([]Approval, error) {
	rows, err := s.db.Approvals(ctx, ids)
	if err != nil {
		return nil, err
	}
	var seated []uuid.UUID
	for _, row := range rows {
		if row.Call.Panels != nil && row.Call.Status == AwaitingApproval {
			seated = append(seated, row.Call.ID)
		}
	}
	cast, err := readBallots(ctx, s.db.Queries, reader.OrganizationID, seated...)
	if err != nil {
		return nil, err
	}
	stoppedWaiting, err := s.stoppedWaiting(ctx, ids)
	if err != nil {
		return nil, err
	}
	return op.Map(rows, func(row db.ApprovalsRow) Approval {
		a := s.showApproval(ctx, &row)
		if a.Status == AwaitingApproval {
			a.StoppedWaitingAt = stoppedWaiting[a.ID]
		}
		cast.show(reader, &row.Call, &a)
		return a
	}), nil
}

func (b ballots) show(reader op.Actor, row *db.Call, a *Approval) {
	if a.MayDecide = mayDecide(reader, row); a.Status != AwaitingApproval {
		return
	}
	votes, missing := b.tally(row)
	for _, v := range votes {
		a.ApprovedBy, a.MayDecide = append(a.ApprovedBy, v.Voter), a.MayDecide && v.UserID != reader.UserID
	}
	a.ApprovalsMissing = missing
}

func (s *Service) showApproval(ctx context.Context, row *db.ApprovalsRow) Approval {
	c := &row.Call
	// The definition was parsed before it was stored.
	tool, _ := mcp.ParseTool(row.Definition)
	a := Approval{
		ID: c.ID, CallID: c.ID, Status: c.Status, Tool: c.Tool, ServerTool: c.ServerTool,
		ToolDescription: tool.Description, ToolDefinition: row.Definition, Reason: row.Reason,
		AgentID: c.AgentID, AgentName: c.AgentName, Caller: c.Caller, CallerKind: c.CallerKind,
		ConnectionID: c.ConnectionID, Personal: c.Personal, AccountName: row.AccountName, AccountLabel: cmp.Or(row.AccountLabel, row.AccountName),
		Host: row.Host, CreatedAt: c.CreatedAt, ExpiresAt: c.ExpiresAt, Approvers: c.SeenBy, MaxAllowMinutes: c.AllowMinutes, Price: c.Price,
		EarlierAttempts: c.Repeats, MayHaveRun: c.MayHaveRun, SettledBy: c.SettledBy,
		DecidedBy: c.DecidedBy, DecidedAt: c.DecidedAt, Note: s.openNote(c), Error: c.Error,
	}
	if row.TwinID != nil {
		a.IdenticalRanAt = cmp.Or(row.TwinEndedAt, new(time.Now()))
	}
	var unreadable error
	if row.Arguments == nil {
		a.Arguments, a.ArgumentsOmitted = json.RawMessage("null"), true
	} else if a.Arguments, unreadable = s.unseal(c, argumentsField, row.Arguments); unreadable != nil {
		// One damaged row must not close the inbox. Its call can never be sent.
		s.log.ErrorContext(ctx, "a call's arguments cannot be read", "error", unreadable)
		a.Arguments, a.Error = json.RawMessage("null"), i18n.New("call.cannot_run_unreadable")
	}
	return a
}
