package call

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/policy"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/telemetry"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
)

// submitWait is how long REST waits for a durable call that needs no approval.
const submitWait = 30 * time.Second

// Request is a caller's wish to use one of an agent's tools.
type Request struct {
	Actor   op.Actor
	AgentID uuid.UUID
	Tool    string
	// Arguments is JSON that has passed [rawjson.Check]. Empty or null means {}.
	Arguments      json.RawMessage
	IdempotencyKey string
	// IgnoreKeyForReads leaves the key unused for a read that is not held, which is harmless to repeat.
	IgnoreKeyForReads bool
	// HoldBecause, if set, holds the call whatever the policy.
	HoldBecause i18n.Message
	// MayJoin makes a repeat of a held call that same call. It is for MCP clients, which retry by themselves.
	MayJoin bool
	// OnProgress, if set, hears the server's progress on the direct path.
	OnProgress func(mcp.Progress)
	// Input says what the caller can be asked.
	Input mcp.Input
	// WakeWorkflow, if set, is woken with the actor's id as its subject when a durable call ends.
	WakeWorkflow string
	// RetryFor, if set, is how long a durable call that was not held is tried while its server turns it away.
	RetryFor time.Duration

	ruling agent.Ruling
}

// Start is the one policy that every caller passes, once [Submit] has admitted it. A call on the direct path has ended
// when Start returns, unless it has become durable. A durable one goes on without its caller: see [Service.Await].
func (s *Service) Start(ctx context.Context, r Request) (Call, error) {
	if err := r.clean(); err != nil {
		return Call{}, err
	}
	if r.IdempotencyKey != "" {
		// Before the policy: the same request gets the same call, whatever has become of the agent since.
		if row, err := s.findByKey(ctx, s.db.Queries, &r); !store.NoRows(err) {
			return s.showCurrent(ctx, row, err)
		}
	}
	route, err := s.agents.Resolve(ctx, r.Actor, r.AgentID, r.Tool)
	if err == nil {
		err = s.applyPolicy(ctx, &r, route)
	}
	switch {
	case err != nil:
		return Call{}, err
	case r.held() && route.Account.Unusable() != nil:
		// What would mend the account would also void the approval.
		return Call{}, fault.NewFrom(fault.Conflict, i18n.Join(i18n.FromError(route.Account.Unusable()), didNotRun))
	case r.held() || route.Price() > 0 || (r.IdempotencyKey != "" && (!r.IgnoreKeyForReads || !route.Tool.ReadOnly)):
		row, isNew, err := s.accept(ctx, &r, route)
		if err == nil && isNew {
			return s.summarize(row), nil
		}
		return s.showCurrent(ctx, row, err)
	}
	return s.sendDirect(ctx, &r, route)
}

// applyPolicy gives a request its ruling, and logs and refuses one that is denied.
func (s *Service) applyPolicy(ctx context.Context, r *Request, route *agent.Route) (err error) {
	if r.ruling, err = judge(ctx, s.db.Queries, r.Actor, route, r.Arguments); err != nil {
		return err
	}
	if !r.HoldBecause.IsZero() && r.ruling.Verdict != policy.Deny {
		r.ruling = agent.Ruling{Verdict: policy.Hold, Reason: r.HoldBecause}
	}
	telemetry.Rulings.WithLabelValues(string(r.ruling.Verdict)).Inc()
	if r.ruling.Verdict == policy.Deny {
		c := Call{ID: store.NewID(), Tool: r.Tool, ServerTool: route.Tool.Name, CreatedAt: time.Now()}
		s.reads.add(r.Actor, route.Source, c.endedAs(outcome{status: Rejected, cause: r.ruling.Reason}))
		return fault.NewFrom(fault.Forbidden, r.ruling.Reason)
	}
	return nil
}

func (r *Request) held() bool { return r.ruling.Verdict == policy.Hold }

// showCurrent shows a call that may have been accepted long ago, as it stands now.
func (s *Service) showCurrent(ctx context.Context, row db.Call, err error) (Call, error) {
	if err != nil {
		return Call{}, err
	}
	now, err := s.readCurrent(ctx, row.ID)
	if err != nil {
		return Call{}, err
	}
	return s.show(ctx, now.Call)
}

func (r *Request) clean() (err error) {
	if len(r.Arguments) == 0 || string(r.Arguments) == "null" {
		r.Arguments = json.RawMessage("{}")
	}
	if !rawjson.IsObject(r.Arguments) {
		return fault.Invalid("arguments", "call.arguments_not_object")
	}
	r.IdempotencyKey, err = op.CleanKey(r.IdempotencyKey)
	r.MayJoin = r.MayJoin && r.IdempotencyKey == ""
	return err
}

// digests are the same for two requests that differ only in how their arguments are ordered or spaced.
func (s *Service) digests(r *Request) (request, arguments []byte, err error) {
	canonical, err := rawjson.Canonical(r.Arguments)
	ofArguments := sha256.Sum256(canonical)
	ofRequest := sha256.Sum256(slices.Concat(r.AgentID[:], ofArguments[:], []byte(r.Tool)))
	return s.lasting.Digest(ofRequest[:]), s.lasting.Digest(ofArguments[:]), err
}

// newRow is what every path records of a request.
func (s *Service) newRow(r *Request, route *agent.Route) (db.CreateCallParams, error) {
	hash, argumentsHash, err := s.digests(r)
	return db.CreateCallParams{
		ID: store.NewID(), OrganizationID: r.Actor.OrganizationID, AgentID: r.AgentID, AgentName: route.AgentName,
		ConnectionID: route.Account.ID, CallerKind: r.Actor.Kind, CallerID: r.Actor.ID, Caller: r.Actor.Label,
		UserID: r.Actor.UserID, Personal: isPersonal(route.Source), Tool: r.Tool, ServerTool: route.Tool.Name, ReadOnly: route.Tool.ReadOnly,
		Status: Running, RequestHash: hash, ArgumentsHash: argumentsHash, MayJoin: r.MayJoin,
		ConnectionGeneration: route.Account.Generation, Price: route.Price(), Repeatable: route.SafeToRepeat(),
	}, err
}

// isPersonal counts the platform in, which acts as the caller's person.
func isPersonal(source *agent.Source) bool { return source.Account.Side != connection.Shared }

// NewCall is the input of Submit.
type NewCall struct {
	AgentID        uuid.UUID       `json:"id" path:"id"`
	IdempotencyKey string          `json:"idempotency_key,omitzero" header:"Idempotency-Key" doc:"The same key and request return the same call for 30 days."`
	Tool           string          `json:"tool" doc:"The name under which the agent serves it."`
	Arguments      json.RawMessage `json:"arguments,omitzero" doc:"A JSON object, passed on unchanged."`
}

// SubmittedCall is the output of Submit.
type SubmittedCall struct{ Call }

// Pending implements [op.Deferred].
func (c SubmittedCall) Pending() bool { return !c.Status.Ended() }

// Submit calls a tool.
var Submit = op.Operation[NewCall, SubmittedCall]{
	Name: "call_tool", Route: "POST /agents/{id}/calls", Needs: []op.Permission{op.AgentsRun}, Rate: op.ToolCalls, OwnLog: true,
	Summary: "Call one of an agent's tools. A call that waits for a person is answered at once, with 202.",
}

func (s *Service) submit(ctx context.Context, r *op.Request, in NewCall) (SubmittedCall, error) {
	// REST has no way to say "cancel", and a dropped connection should not leave a write's outcome unknown.
	c, err := s.Start(context.WithoutCancel(ctx), Request{
		Actor: r.Actor, AgentID: in.AgentID, Tool: in.Tool, Arguments: in.Arguments, IdempotencyKey: in.IdempotencyKey,
	})
	if err == nil && c.Status == Running && c.ApprovalURL == "" {
		c, err = s.Await(ctx, c, submitWait)
	}
	return SubmittedCall{c}, err
}

// UnknownTool reports whether Start refused a name that the agent does not serve.
func UnknownTool(err error) bool { return errors.Is(err, agent.ErrUnknownTool) }
