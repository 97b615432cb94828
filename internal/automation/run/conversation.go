package run

import (
	"cmp"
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

// Conversation is some runs of one agent, each of which is told of those before it.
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
		Name: "delete_conversation", Route: "DELETE /conversations/{id}", Status: http.StatusNoContent, Needs: []op.Permission{op.AgentsRun},
		Summary: "Delete a conversation of yours, with its runs. Its calls stay in their log, and its cost in the spend.",
	}
)

// mayReach reports whether the actor could see a conversation at all.
func mayReach(actor op.Actor, c *db.Conversation) bool {
	// An agent may not bind the accounts that its person has used through others.
	personal := c.UserID == actor.UserID && actor.Can(op.AccountsUse) && (actor.Kind != op.Delegate || actor.Via == c.AgentID || actor.Via == c.ViaAgentID)
	return c.OrganizationID == actor.OrganizationID && actor.Reaches(c.AgentID) && (!c.Private || personal)
}

// owns is true for whoever began a conversation, and for their person.
func owns(actor op.Actor, c *db.Conversation) bool {
	return mayReach(actor, c) && (actor.ID == c.StarterID || actor.ID == c.UserID)
}

// authorizeRead refuses those who may not read a conversation. ListRuns has the same rule.
func (s *Service) authorizeRead(ctx context.Context, actor op.Actor, c *db.Conversation) error {
	switch {
	case owns(actor, c):
		return nil
	case !mayReach(actor, c) || !actor.Can(op.RunsView):
		return fault.Missing("conversation")
	case actor.SeesAll:
		return nil
	}
	if len(c.Sources) > 0 {
		if sees, err := s.DB.SeesSources(ctx, c.Sources, actor.Principals()); !sees {
			return cmp.Or[error](err, fault.Missing("conversation"))
		}
	}
	_, err := s.Agents.Find(ctx, s.DB.Queries, actor, c.AgentID)
	if fault.Is(err, fault.NotFound) {
		return fault.Missing("conversation")
	}
	return err
}

func (s *Service) conversationFor(ctx context.Context, tx *store.Tx, o Order, a agent.Agent) (uuid.UUID, error) {
	if o.ConversationID == uuid.Nil {
		row := db.CreateConversationParams{
			ID: store.NewID(), OrganizationID: o.Starter.OrganizationID, AgentID: a.ID, AgentName: a.Name, UserID: o.Starter.UserID,
			StarterID: o.Starter.ID, IsTest: o.isTest, ByRoutine: o.Routine != nil, ViaAgentID: o.Starter.Via,
		}
		if !o.isTest {
			row.AgentName = a.Published.Name
		}
		if o.ProjectID != uuid.Nil {
			if _, err := knowledge.EnterProject(ctx, tx.Queries, o.Starter, o.ProjectID); err != nil {
				return uuid.Nil, err
			}
			row.ProjectID = &o.ProjectID
		}
		row.Title = s.sealerFor(row.OrganizationID, row.ID).seal(titleField, titleOf(o.Prompt))
		return row.ID, tx.CreateConversation(ctx, row)
	}
	switch c, err := tx.Conversation(ctx, o.Starter.OrganizationID, o.ConversationID); {
	case err != nil:
		return uuid.Nil, store.OrMissing(err, "conversation")
	case !owns(o.Starter, &c):
		return uuid.Nil, fault.Missing("conversation")
	case c.AgentID != a.ID || c.IsTest != o.isTest:
		return uuid.Nil, fault.Invalid("conversation_id", "run.other_agent")
	case o.ProjectID != uuid.Nil && o.ProjectID != *cmp.Or(c.ProjectID, &uuid.Nil):
		return uuid.Nil, fault.Invalid("project_id", "run.other_project")
	}
	return o.ConversationID, nil
}

func titleOf(prompt string) string {
	whole := strings.Join(strings.Fields(fmt.Sprintf("%.1000s", prompt)), " ")
	if title := fmt.Sprintf("%.80s", whole); title != whole {
		return title + "…"
	}
	return whole
}

func (s *Service) showConversation(reader op.Actor, c *db.Conversation) Conversation {
	shown := Conversation{
		ID: c.ID, AgentID: c.AgentID, AgentName: c.AgentName, IsTest: c.IsTest, IsPrivate: c.Private, IsOwn: owns(reader, c),
		ProjectID: c.ProjectID, CreatedAt: c.CreatedAt, UpdatedAt: c.UpdatedAt,
	}
	// One damaged row must not close the list.
	if err := s.sealerFor(c.OrganizationID, c.ID).open(titleField, c.Title, &shown.Title); err != nil {
		shown.Title = err.Error()
	}
	return shown
}

func (s *Service) listConversations(ctx context.Context, r *op.Request, in ConversationFilter) (op.List[Conversation], error) {
	return s.readConversations(ctx, r.Actor, in)
}

func (s *Service) readConversations(ctx context.Context, actor op.Actor, in ConversationFilter) (list op.List[Conversation], err error) {
	filter := db.CountConversationsParams{
		OrganizationID: actor.OrganizationID, UserID: actor.UserID, CallerID: actor.ID, Personal: actor.Can(op.AccountsUse), AgentID: in.AgentID, ProjectID: in.ProjectID,
	}
	rows, err := s.DB.ListConversations(ctx, db.ListConversationsParams{
		OrganizationID: filter.OrganizationID, UserID: filter.UserID, CallerID: filter.CallerID, Personal: filter.Personal,
		AgentID: in.AgentID, ProjectID: in.ProjectID, Skip: in.Offset, PageSize: in.Size(),
	})
	if err != nil {
		return list, err
	}
	list.Items = op.Map(rows, func(c db.Conversation) Conversation { return s.showConversation(actor, &c) })
	list.Total, err = s.DB.CountConversations(ctx, filter)
	return list, err
}

func (s *Service) getConversation(ctx context.Context, r *op.Request, in ConversationPart) (out ConversationRuns, err error) {
	c, err := s.DB.Conversation(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return out, store.OrMissing(err, "conversation")
	}
	cursor := op.Cursor{Limit: runsPerPage, From: in.Cursor}
	rows, err := s.DB.ConversationRuns(ctx, c.ID, cursor.Before(), cursor.Fetch())
	if err != nil {
		return out, err
	}
	// As it was when its runs were read, since it may have become private meanwhile.
	if len(rows) > 0 {
		c = rows[0].Conversation
	}
	if err := s.authorizeRead(ctx, r.Actor, &c); err != nil {
		return out, err
	}
	page := op.NewLog(cursor, rows, func(row db.ConversationRunsRow) uuid.UUID { return row.Run.ID })
	out = ConversationRuns{Conversation: s.showConversation(r.Actor, &c), NextCursor: page.NextCursor}
	for _, row := range slices.Backward(page.Items) {
		t, err := s.transcript(ctx, r.Actor, db.RunRow(row), 1, briefBytes)
		if err != nil {
			return out, err
		}
		out.Runs = append(out.Runs, t)
	}
	return out, nil
}

func (s *Service) deleteConversation(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		c, err := tx.Conversation(ctx, r.Actor.OrganizationID, in.ID)
		if store.NoRows(err) || (err == nil && !owns(r.Actor, &c)) {
			return fault.Missing("conversation")
		} else if err != nil {
			return err
		}
		r.About(c.ID, "a conversation with %s", c.AgentName)
		if deleted, err := tx.DeleteConversation(ctx, c.ID); err != nil || deleted > 0 {
			return err
		}
		return fault.New(fault.Conflict, "run.cancel_last_first")
	})
}
