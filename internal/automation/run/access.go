package run

import (
	"context"
	"fmt"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// mayReach reports whether a conversation is within an actor's reach at all: in the actor's organization, with an agent
// that the actor's key allows, and not private to someone else.
func mayReach(actor op.Actor, conversation *db.Conversation) bool {
	if conversation.OrganizationID != actor.OrganizationID || !actor.Reaches(conversation.AgentID) {
		return false
	}
	if !conversation.Private {
		return true
	}
	isItsPerson := conversation.UserID == actor.UserID && actor.Can(op.AccountsUse)
	// An agent that acts for the person may not bind the accounts that the person has used through other agents.
	isOtherAgent := actor.Kind == op.Delegate && actor.Via != conversation.AgentID && actor.Via != conversation.ViaAgentID
	return isItsPerson && !isOtherAgent
}

// owns reports whether the actor began a conversation, or is the person for whom it was begun.
func owns(actor op.Actor, conversation *db.Conversation) bool {
	return mayReach(actor, conversation) && (actor.ID == conversation.StarterID || actor.ID == conversation.UserID)
}

// authorizeRead refuses an actor who may not read a conversation. The query ListRuns has the same rule.
func (s *Service) authorizeRead(ctx context.Context, actor op.Actor, conversation *db.Conversation) error {
	switch {
	case owns(actor, conversation):
		return nil
	case !mayReach(actor, conversation) || !actor.Can(op.RunsView):
		return fault.Missing("conversation")
	case actor.SeesAll:
		return nil
	}
	if len(conversation.Sources) > 0 {
		seesSources, err := s.DB.SeesSources(ctx, conversation.Sources, actor.Principals())
		if err != nil {
			return fmt.Errorf("check who sees the conversation's materials: %w", err)
		}
		if !seesSources {
			return fault.Missing("conversation")
		}
	}
	_, err := s.Agents.Find(ctx, s.DB.Queries, actor, conversation.AgentID)
	if fault.Is(err, fault.NotFound) {
		return fault.Missing("conversation")
	}
	return err
}
