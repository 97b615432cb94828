package run

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/automation/schedule"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/model"
	"sluice/internal/servers/model/reservation"
)

const (
	maxDepth         = 3
	maxOpenPerMember = 200
)

// NewRun is the input of Start.
type NewRun struct {
	AgentID        uuid.UUID `json:"id" path:"id" doc:"The agent's."`
	IdempotencyKey string    `json:"idempotency_key,omitzero" header:"Idempotency-Key" doc:"The same key and request return the same run for 30 days."`
	Prompt         string    `json:"prompt" maxLength:"200000"`
	ConversationID uuid.UUID `json:"conversation_id,omitzero" doc:"One of yours with this agent, to go on with."`
	ProjectID      uuid.UUID `json:"project_id,omitzero" doc:"The project that a new conversation begins in. This needs projects:view."`
	Timezone       string    `json:"timezone,omitzero" maxLength:"100" doc:"The zone whose date and time the model is told, like Asia/Tokyo. By default the conversation's, the calling run's, that of your latest chat, or UTC."`
}

// NewTest is the input of Test.
type NewTest struct {
	NewRun
	Revision int32 `json:"revision,omitzero" doc:"The draft_revision to try. If given, a newer draft is a conflict."`
}

// The operations that start a run.
var (
	Start = op.Operation[NewRun, Run]{
		Name: "run_agent", Route: "POST /agents/{id}/run", Status: http.StatusAccepted, Needs: []op.Permission{op.AgentsRun},
		Summary: "Have the published version of an agent work on a prompt.",
		Tool: &op.Tool{
			Destructive: true, OpenWorld: true,
			Description: "Have a published agent work on a prompt, with its own tools and approvals. It answers at once: " +
				"call get_run with wait for the output.",
		},
	}
	Test = op.Operation[NewTest, Run]{
		Name: "test_agent_draft", Route: "POST /agents/{id}/test", Status: http.StatusAccepted, Needs: []op.Permission{op.AgentsEdit},
		Summary: "Run an agent's draft, if it would pass the checks of publishing. Its calls are real. This needs agents:run too.",
		Tool: &op.Tool{
			Destructive: true, OpenWorld: true, PinsDraft: true,
			Description: "Like run_agent, for an agent's unpublished draft. Its calls are real and its tokens count. A draft " +
				"that would not publish is refused, with the reasons.",
		},
	}
)

// Order is a wish for a run.
type Order struct {
	NewTest
	// Starter is whose authority it runs on.
	Starter op.Actor
	isTest  bool
	// Routine, if set, makes it a run that speaks for no person, except through a watch's Account.
	Routine *uuid.UUID
	Account *connection.Account
	// Version, if set, is run in place of the published one.
	Version int32
}

func (s *Service) start(ctx context.Context, r *op.Request, in NewRun) (Run, error) {
	return s.Place(ctx, r, Order{NewTest: NewTest{NewRun: in}})
}

func (s *Service) test(ctx context.Context, r *op.Request, in NewTest) (Run, error) {
	return s.Place(ctx, r, Order{NewTest: in, isTest: true})
}

// Place begins a run as an operation's change, for the operation's actor.
func (s *Service) Place(ctx context.Context, r *op.Request, o Order) (Run, error) {
	var id uuid.UUID
	o.Starter = r.Actor
	if err := r.Commit(ctx, func(tx *store.Tx) (err error) {
		id, err = s.Begin(ctx, tx, o)
		r.About(id, "a run of the agent %s", o.AgentID)
		return err
	}); err != nil {
		return Run{}, err
	}
	return s.get(ctx, r, RunWait{ID: id})
}

// Begin stores a run for its workflow, or finds the run that the order repeats.
func (s *Service) Begin(ctx context.Context, tx *store.Tx, o Order) (id uuid.UUID, err error) {
	if err := o.clean(); err != nil {
		return id, err
	}
	// One order of a member at a time, so that a repeat finds the first and the limit cannot be overrun.
	if err := tx.Lock(ctx, "runs of "+o.Starter.UserID.String()); err != nil {
		return id, err
	}
	requestHash := s.Lasting.Digest(o.hash())
	if o.IdempotencyKey != "" {
		if id, err := o.findEarlierRun(ctx, tx, requestHash); !store.NoRows(err) {
			return id, err
		}
	}
	a, errand, err := s.admitOrder(ctx, tx, o)
	if err != nil {
		return id, err
	}
	conversation, err := s.conversationFor(ctx, tx, o, a)
	if err != nil {
		return id, err
	}
	row := o.row(conversation, errand)
	row.RequestHash = requestHash
	if err := tx.CreateRun(ctx, row); store.Duplicate(err) {
		return id, fault.New(fault.Conflict, "run.last_still_open")
	} else if err != nil {
		return id, err
	}
	if err := setConversationZone(ctx, tx, o, conversation); err != nil {
		return id, err
	}
	// An agent's prompt may quote what it has read in its person's own accounts.
	if err := tx.TouchConversation(ctx, o.Account != nil || o.Starter.Kind == op.Delegate, conversation); err != nil {
		return id, err
	}
	if err := tx.CreateRunPayload(ctx, row.ID, errand.Spec, s.sealerFor(row.OrganizationID, row.ID).seal(promptField, o.Prompt)); err != nil {
		return id, err
	}
	return row.ID, tx.WakeAll(ctx, flow.AgentRun, row.ID)
}

func (o *Order) clean() (err error) {
	switch o.Prompt = strings.TrimSpace(o.Prompt); {
	case !o.Starter.Can(op.AgentsRun):
		return op.Lacks(op.AgentsRun)
	case o.Prompt == "":
		return fault.Invalid("prompt", "run.prompt_empty")
	case o.Starter.Depth > maxDepth:
		return fault.NewFrom(fault.Forbidden, i18n.Verbatimf("Agents can run agents only to the limit of %d levels, and this would be one more.", maxDepth))
	}
	o.Timezone = strings.TrimSpace(o.Timezone)
	if _, err := schedule.LoadZone(o.Timezone); err != nil {
		return err
	}
	o.IdempotencyKey, err = op.CleanKey(o.IdempotencyKey)
	return err
}

func (o *Order) hash() []byte {
	request := fmt.Appendln(nil, o.AgentID, o.ConversationID, o.isTest, o.Prompt)
	if o.ProjectID != uuid.Nil {
		request = fmt.Append(request, o.ProjectID)
	}
	if o.Timezone != "" {
		request = fmt.Append(request, " in ", o.Timezone)
	}
	sum := sha256.Sum256(request)
	return sum[:]
}

func (o *Order) findEarlierRun(ctx context.Context, tx *store.Tx, requestHash []byte) (uuid.UUID, error) {
	row, err := tx.RunByKey(ctx, o.Starter.OrganizationID, o.Starter.ID, o.IdempotencyKey)
	if err == nil && !bytes.Equal(row.RequestHash, requestHash) {
		err = fault.New(fault.Conflict, "run.key_reused")
	}
	return row.ID, err
}

// admitOrder fixes the agent for the run, and refuses one that could not take its first turn.
func (s *Service) admitOrder(ctx context.Context, tx *store.Tx, o Order) (a agent.Agent, errand op.PinnedAgent, err error) {
	if a, err = s.Agents.Find(ctx, tx.Queries, o.Starter, o.AgentID); err != nil {
		return a, errand, err
	}
	if o.isTest {
		errand, err = s.Agents.PinDraftForTest(ctx, tx.Queries, o.Starter, a, o.Revision)
	} else {
		errand, err = a.PinVersion(ctx, tx.Queries, o.Version)
	}
	if err != nil {
		return a, errand, err
	}
	if open, err := tx.CountOpenRuns(ctx, o.Starter.OrganizationID, o.Starter.UserID); err != nil {
		return a, errand, err
	} else if open >= maxOpenPerMember {
		refusal := fault.New(fault.RateLimited, "run.too_many_open", "Limit", maxOpenPerMember)
		refusal.RetryAfter = 10 * time.Second
		return a, errand, refusal
	}
	spec, err := agent.SpecOf(&errand)
	if err != nil {
		return a, errand, err
	}
	payer := reservation.Payer{Organization: o.Starter.OrganizationID, Agent: a.ID}
	return a, errand, model.CheckBudgets(ctx, tx.Queries, payer, *spec.ModelID, o.Prompt)
}

func (o *Order) row(conversation uuid.UUID, errand op.PinnedAgent) db.CreateRunParams {
	row := db.CreateRunParams{
		ID: store.NewID(), OrganizationID: o.Starter.OrganizationID, ConversationID: conversation,
		StarterKind: o.Starter.CredentialKind(), StarterID: o.Starter.ID, Starter: o.Starter.Label, ForPerson: o.Routine == nil && o.Starter.Can(op.AccountsUse),
		AgentVersion: errand.Version, DraftRevision: errand.DraftRevision, Depth: o.Starter.Depth, RoutineID: o.Routine,
	}
	if o.IdempotencyKey != "" {
		row.IdempotencyKey = &o.IdempotencyKey
	}
	if o.Account != nil {
		row.ForPerson, row.AccountID, row.AccountGeneration = true, &o.Account.ID, o.Account.Generation
	}
	return row
}
