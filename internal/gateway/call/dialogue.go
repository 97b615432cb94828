package call

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// What a running call can wait for while it is in nobody's hands.
const (
	// waitsForInput has been turned back by its server with questions, and will be sent again with the answers.
	waitsForInput db.CallWait = "input"
	// waitsForTask is with its server, which is asked from time to time how it stands.
	waitsForTask db.CallWait = "task"
)

const (
	// inputTimeout is how long a call waits for its caller's answers.
	inputTimeout = time.Hour
	// answerGrace is how long a process that is stopping waits for an answer, which can only come to another.
	answerGrace = 10 * time.Second
	maxRounds   = 20
)

var reasonUnanswered = i18n.New("call.input_unanswered")

// dialogue is what has passed between a durable call's server and its caller. Its JSON is a stored format.
type dialogue struct {
	Capabilities mcp.Capabilities `json:"capabilities,omitzero"`
	// Traceparent ties the sending to the request, however much later it comes.
	Traceparent string `json:"traceparent,omitzero"`
	// Round rises with each set of questions, so that no answer counts twice.
	Round int `json:"round,omitzero"`
	// Open are the requests that wait for the caller, and Answers the responses that wait for the server.
	Open    map[string]json.RawMessage `json:"open,omitempty"`
	Answers map[string]json.RawMessage `json:"answers,omitempty"`
	// State is the server's, to be sent back.
	State *string `json:"state,omitzero"`

	Task string `json:"task,omitzero"`
	// Answered are the keys of the task's requests that it may go on showing for a while.
	Answered []string `json:"answered,omitempty"`
	// Withdrawn asks for the task to be cancelled.
	Withdrawn bool `json:"withdrawn,omitzero"`

	Failure *mcp.RPCError `json:"failure,omitzero"`
}

func (s *Service) openDialogue(row *db.Call, sealed []byte) (d dialogue, err error) {
	if sealed == nil {
		return d, nil
	}
	plain, err := s.unseal(row, dialogueField, sealed)
	if err == nil {
		err = rawjson.Unmarshal(plain, &d)
	}
	return d, err
}

func (s *Service) readDialogue(ctx context.Context, q *db.Queries, row *db.Call) (dialogue, error) {
	sealed, err := q.CallDialogue(ctx, row.ID)
	if err != nil {
		return dialogue{}, err
	}
	return s.openDialogue(row, sealed)
}

func (s *Service) sealDialogue(row *db.Call, d dialogue) []byte {
	plain, _ := rawjson.Marshal(d) // It holds only what was read from JSON.
	return s.vault.Seal(vaultPlace(row, dialogueField), plain)
}

type dialogueEdit func(tx *store.Tx, row *db.Call, d *dialogue) error

// editDialogue changes a call's dialogue under the call's lock, and tells those who wait for it.
func (s *Service) editDialogue(ctx context.Context, tx *store.Tx, id uuid.UUID, edit dialogueEdit) error {
	row, err := tx.LockCall(ctx, id)
	if err != nil {
		return err
	}
	d, err := s.readDialogue(ctx, tx.Queries, &row)
	if err != nil {
		return err
	}
	if err := edit(tx, &row, &d); err != nil {
		return err
	}
	if err := tx.SetCallDialogue(ctx, len(d.Open) > 0, id, s.sealDialogue(&row, d)); err != nil {
		return err
	}
	return tx.Announce(ctx, id.String())
}

// updateDialogue is editDialogue in a transaction of its own.
func (s *Service) updateDialogue(ctx context.Context, id uuid.UUID, edit dialogueEdit) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error { return s.editDialogue(ctx, tx, id, edit) })
}

// Questions are the requests for input that a call's server has made, and its caller has yet to answer.
type Questions struct {
	Round    int
	Requests map[string]json.RawMessage
}

// Answers are a caller's responses to some Questions.
type Answers struct {
	Round     int
	Responses map[string]json.RawMessage
	// Final ends the round, whatever is left unanswered.
	Final bool
}

// Answer lets the caller's own call go on. It refuses with fault.Conflict unless the round is the open one.
func (s *Service) Answer(ctx context.Context, actor op.Actor, agentID, id uuid.UUID, a Answers) (Call, error) {
	if _, err := s.ReadOwn(ctx, actor, agentID, id); err != nil {
		return Call{}, err
	}
	if err := s.updateDialogue(ctx, id, func(tx *store.Tx, row *db.Call, d *dialogue) error {
		if row.EndedAt != nil || len(d.Open) == 0 || d.Round != a.Round {
			return fault.NewFrom(fault.Conflict, i18n.Verbatim("This request for input has been answered already, or has lapsed."))
		}
		d.acceptAnswers(a, row.WaitsFor == waitsForInput)
		if row.WaitsFor == "" || (row.WaitsFor == waitsForInput && len(d.Open) > 0) {
			return nil
		}
		if err := tx.ResumeCall(ctx, id); err != nil {
			return err
		}
		return tx.Wake(ctx, wakeMessage(id.String()))
	}); err != nil {
		return Call{}, err
	}
	return s.ReadOwn(ctx, actor, agentID, id)
}

// acceptAnswers keeps the responses that were asked for. A server that is sent the request again will ask again for the rest.
func (d *dialogue) acceptAnswers(a Answers, asksAgain bool) {
	if d.Answers == nil {
		d.Answers = map[string]json.RawMessage{}
	}
	for key, response := range a.Responses {
		if d.Open[key] != nil && rawjson.IsObject(response) {
			d.Answers[key], d.Answered = response, append(d.Answered, key)
			delete(d.Open, key)
		}
	}
	if a.Final {
		if d.Round++; asksAgain {
			d.Open = nil
		}
	}
}

// reasonNotToAsk says why a caller will not be asked, if it will not.
func (d *dialogue) reasonNotToAsk(requests map[string]json.RawMessage) i18n.Message {
	switch {
	case slices.ContainsFunc(slices.Collect(maps.Values(requests)), func(request json.RawMessage) bool { return !d.Capabilities.Cover(request) }):
		return mcp.CannotAnswer
	case d.Round >= 2*maxRounds: // A round counts when it is asked, and when it is answered.
		return mcp.TooManyQuestions
	}
	return i18n.Message{}
}

// park stores what a server that has not finished asks for or has begun, and takes the call out of the attempt's hands.
func (s *Service) park(ctx context.Context, id, attempt uuid.UUID, o outcome) error {
	return s.updateDialogue(ctx, id, func(tx *store.Tx, _ *db.Call, d *dialogue) error {
		parked := db.ParkCallParams{ID: id, AttemptID: attempt, WaitsFor: waitsForTask}
		if o.task != nil {
			parked.Wait = pollPause(o.task, 0)
		} else if parked.WaitsFor, parked.Wait = waitsForInput, inputTimeout; len(o.questions.Requests) == 0 {
			parked.WaitsFor, parked.Wait = "", 0
		}
		if owned, err := tx.ParkCall(ctx, parked); owned == 0 {
			return err
		}
		if d.Answers, d.Answered = nil, nil; o.task != nil {
			d.Task, d.State = o.task.ID, nil
		} else {
			d.Round, d.Open, d.State = d.Round+1, o.questions.Requests, o.questions.State
		}
		return tx.Wake(ctx, wakeMessage(id.String()))
	})
}

// relayQuestion is the [upstream.Asker] of a call that is at its server. The answer may come to any process.
func (s *Service) relayQuestion(ctx context.Context, id uuid.UUID, request json.RawMessage, asked func()) (answer json.RawMessage, _ error) {
	const key = "input"
	announced, stop := s.db.Watch(id.String())
	defer stop()
	var row db.Call
	err := s.updateDialogue(ctx, id, func(_ *store.Tx, locked *db.Call, d *dialogue) error {
		row, d.Round, d.Open, d.Answers = *locked, d.Round+1, map[string]json.RawMessage{key: request}, nil
		return nil
	})
	if err != nil {
		return nil, errNotPassedOn
	}
	asked()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.draining, func() { time.AfterFunc(answerGrace, cancel) })()
	for polls := time.Tick(pollInterval); err == nil || store.Unreachable(err); {
		select {
		case <-announced:
		case <-polls:
		case <-ctx.Done():
			return nil, fault.NewFrom(fault.Conflict, reasonUnanswered)
		}
		var d dialogue
		if d, err = s.readDialogue(ctx, s.db.Queries, &row); d.Answers[key] != nil {
			return d.Answers[key], nil
		}
	}
	return nil, errNotPassedOn
}
