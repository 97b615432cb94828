package call

import (
	"bytes"
	"context"
	"crypto/sha256"
	"strings"
	"time"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/telemetry"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/credit"
	"sluice/internal/org/notify"
)

const (
	maxHeldPerCaller = 1000
	// joinWindow is how long after its end a call whose caller has not heard of that can still be joined.
	joinWindow = 15 * time.Minute
)

// accept stores a held, keyed or priced call for its workflow, or finds the call that the request repeats.
func (s *Service) accept(ctx context.Context, r *Request, route *agent.Route) (row db.Call, isNew bool, err error) {
	params, err := s.newRow(r, route)
	if err != nil {
		return row, false, err
	}
	params.Durable = true
	params.WakeWorkflow = r.WakeWorkflow
	params.RetryFor = r.RetryFor
	if params.DefinitionHash, err = fingerprint(route.Tool); err != nil {
		return row, false, err
	}
	if r.held() {
		params.Status, params.DueIn, params.RemindIn, params.AllowMinutes = AwaitingApproval, s.approvalTTL, s.remindAfter(), r.ruling.AllowMinutes
	}
	err = s.db.Transact(ctx, func(tx *store.Tx) (err error) {
		// One request of a caller at a time, so that a repeat finds the first and the limit cannot be overrun.
		if err := tx.Lock(ctx, "calls of "+r.Actor.ID.String()); err != nil {
			return err
		}
		if err := refuseEndedCaller(ctx, tx, r); err != nil {
			return err
		}
		if r.IdempotencyKey != "" {
			if row, err = s.findByKey(ctx, tx.Queries, r); !store.NoRows(err) {
				return err
			}
			params.IdempotencyKey = &r.IdempotencyKey
		}
		if row, isNew, err = createOrJoin(ctx, tx.Queries, params); err != nil || !isNew {
			return err
		}
		if err := refuseTooMany(ctx, tx, &row); err != nil {
			return err
		}
		if err := s.handOverToWorkflow(ctx, tx, &row, r, route); err != nil {
			return err
		}
		if wasHeld(&row) {
			if err := s.notifyApprovers(ctx, tx, &row, notify.ApprovalRequested); err != nil {
				return err
			}
		}
		if row.Price == 0 {
			return nil
		}
		// Last, since every priced call of the organization waits for this lock. A refusal undoes all of the above.
		return credit.Reserve(ctx, tx, credit.Hold{ID: row.ID, For: r.Actor, Agent: r.AgentID, Amount: row.Price, About: row.Tool})
	})
	return row, isNew, err
}

// handOverToWorkflow stores what a durable call carries, and starts its workflow. Responses that came with the request are not kept,
// since no approver would see them: the server will ask for what it needs.
func (s *Service) handOverToWorkflow(ctx context.Context, tx *store.Tx, row *db.Call, r *Request, route *agent.Route) error {
	arguments, about, err := s.pinArguments(ctx, tx.Queries, r.sender(), route, r.Arguments)
	if err != nil {
		return err
	}
	if err := assignApprovers(ctx, tx, row, route); err != nil {
		return err
	}
	if err := tx.CreateCallPayload(ctx, db.CreateCallPayloadParams{
		CallID: row.ID, AccountName: route.Source.Name, AccountLabel: route.Account.Label, Host: route.Account.Host,
		Reason: i18n.Join(r.ruling.Reason, about).Edit(strings.TrimSpace), Definition: route.Tool.Definition,
		Arguments: s.vault.Seal(vaultPlace(row, argumentsField), arguments),
		Dialogue:  s.sealDialogue(row, dialogue{Capabilities: r.Input.Capabilities, Traceparent: telemetry.Traceparent(ctx)}),
	}); err != nil {
		return err
	}
	return tx.Wake(ctx, wakeMessage(row.ID.String()))
}

func wakeMessage(callID string) flow.Message {
	return flow.Message{Workflow: flow.Call, Subject: callID}
}

// fingerprint changes with anything that a server says about a tool.
func fingerprint(tool mcp.Tool) ([]byte, error) {
	definition, err := rawjson.Canonical(tool.Definition)
	sum := sha256.Sum256(definition)
	return sum[:], err
}

// findByKey finds the call that has the request's idempotency key, and refuses if that was another request.
func (s *Service) findByKey(ctx context.Context, q *db.Queries, r *Request) (db.Call, error) {
	row, err := q.CallByKey(ctx, r.Actor.OrganizationID, r.Actor.ID, r.IdempotencyKey)
	if err != nil {
		return row, err
	}
	hash, _, err := s.digests(r)
	if err == nil && !bytes.Equal(hash, row.RequestHash) {
		return row, fault.New(fault.Conflict, "call.key_reused")
	}
	return row, err
}

func createOrJoin(ctx context.Context, q *db.Queries, params db.CreateCallParams) (row db.Call, isNew bool, err error) {
	for {
		if row, err = q.CreateCall(ctx, params); !store.NoRows(err) {
			return row, true, err
		}
		switch row, err = q.CallToJoin(ctx, params.CallerID, params.ConnectionID, params.RequestHash); {
		case store.NoRows(err):
			// Its end was reported between the two queries.
		case err != nil, row.EndedAt == nil, time.Since(*row.EndedAt) < joinWindow:
			return row, false, err
		default:
			if err := q.StopJoining(ctx, row.ID); err != nil {
				return row, false, err
			}
		}
	}
}

func refuseTooMany(ctx context.Context, tx *store.Tx, row *db.Call) error {
	if !wasHeld(row) {
		return nil
	}
	held, err := tx.CountHeldCalls(ctx, row.CallerID)
	if err != nil || held <= maxHeldPerCaller {
		return err
	}
	refusal := fault.New(fault.RateLimited, "call.too_many_held")
	refusal.RetryAfter = time.Minute
	return refusal
}
