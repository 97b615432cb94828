package run

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/gateway/agent"
	"sluice/internal/knowledge"
)

const runsPerPage = 20

// Conversation is a series of runs of one agent. The model of each run is told what happened in the runs before it.
type Conversation struct {
	ID        uuid.UUID  `json:"id"`
	Title     string     `json:"title" doc:"The start of its first prompt."`
	AgentID   uuid.UUID  `json:"agent_id"`
	AgentName string     `json:"agent_name"`
	ProjectID *uuid.UUID `json:"project_id,omitzero"`
	IsTest    bool       `json:"is_test" doc:"Whether it tries the agent's draft."`
	IsPrivate bool       `json:"is_private" doc:"Whether it has used a personal account, or an agent wrote in it, so that nobody but its member sees it."`
	IsOwn     bool       `json:"is_own"`
	CreatedAt time.Time  `json:"created_at"`
	UpdatedAt time.Time  `json:"updated_at"`
}

// ConversationFilter is the input of ListConversations.
type ConversationFilter struct {
	AgentID   *uuid.UUID `json:"agent_id,omitzero" query:"agent_id"`
	ProjectID *uuid.UUID `json:"project_id,omitzero" query:"project_id"`
	op.Page
}

// ConversationPart is the input of GetConversation.
type ConversationPart struct {
	ID     uuid.UUID `json:"id" path:"id"`
	Cursor uuid.UUID `json:"cursor,omitzero" query:"cursor" doc:"The next_cursor of the part after."`
}

// ConversationRuns is the output of GetConversation.
type ConversationRuns struct {
	Conversation
	Runs       []Transcript `json:"runs" doc:"The latest 20, oldest first, with the results of tools in brief."`
	NextCursor *uuid.UUID   `json:"next_cursor" doc:"Leads to the runs before these."`
}

// The operations on conversations.
var (
	ListConversations = op.Operation[ConversationFilter, op.List[Conversation]]{
		Name: "list_conversations", Route: "GET /conversations", Needs: []op.Permission{op.AgentsRun}, ReadOnly: true,
		Summary: "List your conversations, the latest first. Those of routines are left out.",
	}
	GetConversation = op.Operation[ConversationPart, ConversationRuns]{
		Name: "read_conversation", Route: "GET /conversations/{id}", Needs: needsRunOrView, ReadOnly: true,
		Summary: "Read what was said and done in a conversation.",
		Tool: &op.Tool{
			Description: "Read what was said and done in a conversation, by a run's conversation_id: each prompt, turn and " +
				"tool call.",
		},
	}
	DeleteConversation = op.Operation[op.ByID, op.Nothing]{
		Name: "delete_conversation", Route: "DELETE /conversations/{id}", Status: http.StatusNoContent,
		Needs:   []op.Permission{op.AgentsRun},
		Summary: "Delete a conversation of yours, with its runs. Its calls stay in their log, and its cost in the spend.",
	}
)

// conversationFor returns the id of the conversation that an order continues, or of a new conversation.
func (s *Service) conversationFor(ctx context.Context, tx *store.Tx, order Order, chosen agent.Agent) (uuid.UUID, error) {
	if order.ConversationID == uuid.Nil {
		return s.createConversation(ctx, tx, order, chosen)
	}
	conversation, err := tx.Conversation(ctx, order.Starter.OrganizationID, order.ConversationID)
	if err != nil {
		return uuid.Nil, store.OrMissing(err, "conversation")
	}
	inSameProject := conversation.ProjectID != nil && *conversation.ProjectID == order.ProjectID
	switch {
	case !owns(order.Starter, &conversation):
		return uuid.Nil, fault.Missing("conversation")
	case conversation.AgentID != chosen.ID || conversation.IsTest != order.isTest:
		return uuid.Nil, fault.Invalid("conversation_id", "run.other_agent")
	case order.ProjectID != uuid.Nil && !inSameProject:
		return uuid.Nil, fault.Invalid("project_id", "run.other_project")
	}
	return order.ConversationID, nil
}

func (s *Service) createConversation(
	ctx context.Context, tx *store.Tx, order Order, chosen agent.Agent,
) (uuid.UUID, error) {
	row := db.CreateConversationParams{
		ID:             store.NewID(),
		OrganizationID: order.Starter.OrganizationID,
		AgentID:        chosen.ID,
		AgentName:      chosen.Name,
		UserID:         order.Starter.UserID,
		StarterID:      order.Starter.ID,
		IsTest:         order.isTest,
		ByRoutine:      order.Routine != nil,
		ViaAgentID:     order.Starter.Via,
	}
	if !order.isTest {
		row.AgentName = chosen.Published.Name
	}
	if order.ProjectID != uuid.Nil {
		if _, err := knowledge.EnterProject(ctx, tx.Queries, order.Starter, order.ProjectID); err != nil {
			return uuid.Nil, err
		}
		row.ProjectID = &order.ProjectID
	}
	row.Title = s.sealerFor(row.OrganizationID, row.ID).seal(titleField, titleOf(order.Prompt))
	if err := tx.CreateConversation(ctx, row); err != nil {
		return uuid.Nil, fmt.Errorf("store the conversation: %w", err)
	}
	return row.ID, nil
}

// titleOf returns the first 80 characters of a prompt, on one line.
func titleOf(prompt string) string {
	whole := strings.Join(strings.Fields(fmt.Sprintf("%.1000s", prompt)), " ")
	if title := fmt.Sprintf("%.80s", whole); title != whole {
		return title + "…"
	}
	return whole
}

func (s *Service) showConversation(reader op.Actor, row *db.Conversation) Conversation {
	shown := Conversation{
		ID:        row.ID,
		AgentID:   row.AgentID,
		AgentName: row.AgentName,
		ProjectID: row.ProjectID,
		IsTest:    row.IsTest,
		IsPrivate: row.Private,
		IsOwn:     owns(reader, row),
		CreatedAt: row.CreatedAt,
		UpdatedAt: row.UpdatedAt,
	}
	// A damaged title is shown as its error, so that one row cannot make a whole list fail.
	if err := s.sealerFor(row.OrganizationID, row.ID).open(titleField, row.Title, &shown.Title); err != nil {
		shown.Title = err.Error()
	}
	return shown
}

func (s *Service) listConversations(
	ctx context.Context, r *op.Request, in ConversationFilter,
) (op.List[Conversation], error) {
	return s.readConversations(ctx, r.Actor, in)
}

func (s *Service) readConversations(
	ctx context.Context, actor op.Actor, in ConversationFilter,
) (op.List[Conversation], error) {
	rows, err := s.DB.ListConversations(ctx, db.ListConversationsParams{
		OrganizationID: actor.OrganizationID,
		UserID:         actor.UserID,
		CallerID:       actor.ID,
		Personal:       actor.Can(op.AccountsUse),
		AgentID:        in.AgentID,
		ProjectID:      in.ProjectID,
		Skip:           in.Offset,
		PageSize:       in.Size(),
	})
	if err != nil {
		return op.List[Conversation]{}, fmt.Errorf("list conversations: %w", err)
	}
	items := op.Map(rows, func(row db.Conversation) Conversation { return s.showConversation(actor, &row) })
	total, err := s.DB.CountConversations(ctx, db.CountConversationsParams{
		OrganizationID: actor.OrganizationID,
		UserID:         actor.UserID,
		CallerID:       actor.ID,
		Personal:       actor.Can(op.AccountsUse),
		AgentID:        in.AgentID,
		ProjectID:      in.ProjectID,
	})
	if err != nil {
		return op.List[Conversation]{}, fmt.Errorf("count conversations: %w", err)
	}
	return op.List[Conversation]{Items: items, Total: total}, nil
}

func (s *Service) getConversation(ctx context.Context, r *op.Request, in ConversationPart) (ConversationRuns, error) {
	conversation, err := s.DB.Conversation(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return ConversationRuns{}, store.OrMissing(err, "conversation")
	}
	cursor := op.Cursor{Limit: runsPerPage, From: in.Cursor}
	rows, err := s.DB.ConversationRuns(ctx, conversation.ID, cursor.Before(), cursor.Fetch())
	if err != nil {
		return ConversationRuns{}, fmt.Errorf("list the conversation's runs: %w", err)
	}
	// Judge the conversation as it was when its runs were read, since it may have become private in between.
	if len(rows) > 0 {
		conversation = rows[0].Conversation
	}
	if err := s.authorizeRead(ctx, r.Actor, &conversation); err != nil {
		return ConversationRuns{}, err
	}
	page := op.NewLog(cursor, rows, func(row db.ConversationRunsRow) uuid.UUID { return row.Run.ID })
	out := ConversationRuns{Conversation: s.showConversation(r.Actor, &conversation), NextCursor: page.NextCursor}
	for _, row := range slices.Backward(page.Items) {
		transcript, err := s.transcript(ctx, r.Actor, db.RunRow(row), 1, briefBytes)
		if err != nil {
			return ConversationRuns{}, err
		}
		out.Runs = append(out.Runs, transcript)
	}
	return out, nil
}

func (s *Service) deleteConversation(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	err := r.Commit(ctx, func(tx *store.Tx) error {
		conversation, err := tx.Conversation(ctx, r.Actor.OrganizationID, in.ID)
		if err != nil {
			return store.OrMissing(err, "conversation")
		}
		if !owns(r.Actor, &conversation) {
			return fault.Missing("conversation")
		}
		r.About(conversation.ID, "a conversation with %s", conversation.AgentName)
		deleted, err := tx.DeleteConversation(ctx, conversation.ID)
		if err != nil {
			return fmt.Errorf("delete the conversation: %w", err)
		}
		if deleted == 0 {
			// The query leaves a conversation that has an open run.
			return fault.New(fault.Conflict, "run.cancel_last_first")
		}
		return nil
	})
	return op.Nothing{}, err
}
