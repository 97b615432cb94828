package call

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/flow"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// dialogue is what a durable call's server and its caller have said to each other, apart from the arguments and the
// result. It is sealed in the call's payload, and its JSON is a stored format.
type dialogue struct {
	// Capabilities say which kinds of question the caller can answer.
	Capabilities mcp.Capabilities `json:"capabilities,omitzero"`
	// Traceparent puts the sending in the trace of the caller's request, however much later it comes.
	Traceparent string `json:"traceparent,omitzero"`
	// Round rises with each set of questions, so that no answer counts twice.
	Round int `json:"round,omitzero"`
	// KeyRound is the last Round that ended a request. A question that is relayed during a request does not.
	KeyRound int `json:"key_round,omitzero"`
	// Open holds the server's questions that wait for the caller.
	Open map[string]json.RawMessage `json:"open,omitempty"`
	// Answers holds the caller's responses that wait to be sent to the server.
	Answers map[string]json.RawMessage `json:"answers,omitempty"`
	// State is the server's own requestState, which is sent back with the answers.
	State *string `json:"state,omitzero"`

	// Task is the id of the server's task, if it started one.
	Task string `json:"task,omitzero"`
	// Answered holds the keys of the questions that have an answer. A task may go on showing them for a while.
	Answered []string `json:"answered,omitempty"`
	// Withdrawn is set once the caller wants the task cancelled.
	Withdrawn bool `json:"withdrawn,omitzero"`

	// Failure is the JSON-RPC error that ended the call.
	Failure *mcp.RPCError `json:"failure,omitzero"`
}

func (s *Service) readDialogue(ctx context.Context, q *db.Queries, row *db.Call) (dialogue, error) {
	sealed, err := q.CallDialogue(ctx, row.ID)
	if err != nil {
		return dialogue{}, fmt.Errorf("read the call's dialogue: %w", err)
	}
	return s.openDialogue(row, sealed)
}

func (s *Service) openDialogue(row *db.Call, sealed []byte) (dialogue, error) {
	if sealed == nil {
		return dialogue{}, nil
	}
	plain, err := s.unseal(row, dialogueField, sealed)
	if err != nil {
		return dialogue{}, fmt.Errorf("%w: %w", flow.ErrPermanent, err)
	}
	var exchange dialogue
	if err := rawjson.Unmarshal(plain, &exchange); err != nil {
		return dialogue{}, fmt.Errorf("%w: decode the call's dialogue: %w", flow.ErrPermanent, err)
	}
	return exchange, nil
}

func (s *Service) sealDialogue(row *db.Call, exchange dialogue) []byte {
	plain, _ := rawjson.Marshal(exchange) // A dialogue holds only what was read from JSON.
	return s.vault.Seal(vaultPlace(row, dialogueField), plain)
}

// dialogueEdit changes a dialogue in place, while the call's row is locked.
type dialogueEdit func(tx *store.Tx, row *db.Call, exchange *dialogue) error

// editDialogue locks a call, edits and stores its dialogue, and tells whoever waits for the call.
func (s *Service) editDialogue(ctx context.Context, tx *store.Tx, id uuid.UUID, edit dialogueEdit) error {
	row, err := tx.LockCall(ctx, id)
	if err != nil {
		return fmt.Errorf("lock the call: %w", err)
	}
	exchange, err := s.readDialogue(ctx, tx.Queries, &row)
	if err != nil {
		return err
	}
	if err := edit(tx, &row, &exchange); err != nil {
		return err
	}
	hasQuestions := len(exchange.Open) > 0
	if err := tx.SetCallDialogue(ctx, hasQuestions, id, s.sealDialogue(&row, exchange)); err != nil {
		return fmt.Errorf("store the call's dialogue: %w", err)
	}
	return tx.Announce(ctx, id.String())
}

// updateDialogue is editDialogue in a transaction of its own.
func (s *Service) updateDialogue(ctx context.Context, id uuid.UUID, edit dialogueEdit) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error { return s.editDialogue(ctx, tx, id, edit) })
}
