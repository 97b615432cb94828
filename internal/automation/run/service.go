// Package run has Sluice run an agent itself: a turn of its model, the tools that the turn asks for, and again. Each
// step is in Postgres, sealed, before the next begins, so a run goes on from where any crash left it.
package run

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
	"sluice/internal/gateway/call"
	"sluice/internal/org/notify"
	"sluice/internal/servers/model"
)

// Config holds what the service needs.
type Config struct {
	DB        *store.DB
	Events    *event.Bus
	Vault     *vault.Vault
	Agents    *agent.Service
	Calls     *call.Service
	Models    *model.Service
	Builtins  *builtin.Table
	Notices   *notify.Service
	PublicURL string
	// Lasting keys the digests of requests. It outlasts a rotation of the master key.
	Lasting *vault.Vault
	// AccountTimeout is how long a run waits for its person to connect an account.
	AccountTimeout time.Duration
}

// Service starts, advances and shows runs.
type Service struct {
	Config
	pipeline *op.Pipeline
	// modelRequests is held for reading by each attempt that asks a model.
	modelRequests sync.RWMutex
}

// New returns the service.
func New(cfg Config) *Service { return &Service{Config: cfg} }

// Register adds the operations on runs and conversations. The pipeline also admits each call that a run makes.
func (s *Service) Register(p *op.Pipeline) {
	s.pipeline = p
	op.Handle(p, Start, s.start)
	op.Handle(p, StartInProject, s.startInProject)
	op.Handle(p, Test, s.test)
	op.Handle(p, List, s.list)
	op.Handle(p, Get, s.get)
	op.Handle(p, GetTranscript, s.getTranscript)
	op.Handle(p, Cancel, s.cancel)
	op.Handle(p, SkipAccount, s.skipAccount)
	op.Handle(p, ListConversations, s.listConversations)
	op.Handle(p, GetConversation, s.getConversation)
	op.Handle(p, DeleteConversation, s.deleteConversation)
}

// Close waits for the requests to models that the worker's stop has cut off, so that what they cost is recorded.
func (s *Service) Close() {
	s.modelRequests.Lock()
	defer s.modelRequests.Unlock()
}

// CleanUp frees old idempotency keys, and wakes the workflow of any run that has not been looked at for too long, which
// starts it again if it was lost.
func (s *Service) CleanUp(ctx context.Context) error {
	if err := s.DB.ReleaseOldRunKeys(ctx, op.KeyLifetime); err != nil {
		return err
	}
	return s.DB.Transact(ctx, func(tx *store.Tx) error {
		unseen, err := tx.UnseenRuns(ctx, recheckInterval+2*time.Minute)
		if err != nil {
			return err
		}
		return tx.WakeAll(ctx, flow.AgentRun, unseen...)
	})
}

// The sealed fields. Those of turns and uses are bound to their numbers too.
const (
	titleField  = "conversations.title"
	promptField = "run_payloads.prompt"
	outputField = "run_payloads.output"
)

func turnField(step int32) string { return fmt.Sprint("run_turns.content/", step) }

func resultField(use *db.RunUse) string {
	return fmt.Sprintf("run_uses.result/%d/%d", use.Step, use.Position)
}

// sealer seals and opens the fields of one run or conversation, as JSON.
type sealer struct {
	vault             *vault.Vault
	organization, row uuid.UUID
}

func (s *Service) sealerFor(organization, row uuid.UUID) sealer {
	return sealer{s.Vault, organization, row}
}

func (b sealer) place(field string) vault.Place {
	return vault.Place{Owner: vault.Organization(b.organization), Row: b.row, Field: field}
}

func (b sealer) seal(field string, value any) []byte {
	plain, _ := rawjson.Marshal(value) // It is text, or was read from JSON.
	return b.vault.Seal(b.place(field), plain)
}

// open leaves the value as it is if nothing is stored.
func (b sealer) open(field string, sealed []byte, value any) error {
	if sealed == nil {
		return nil
	}
	plain, err := b.vault.Open(b.place(field), sealed)
	if err != nil {
		return fault.New(fault.Conflict, "run.conversation_unreadable")
	}
	return rawjson.Unmarshal(plain, value)
}
