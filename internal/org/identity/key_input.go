package identity

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// CreateAPIKeyInput says what a key may do, and for how long.
type CreateAPIKeyInput struct {
	Name      string          `json:"name" maxLength:"100"`
	Scopes    []op.Permission `json:"scopes" maxItems:"100" doc:"Permissions from /me. With approvals:decide, only :view scopes besides."`
	AgentIDs  []uuid.UUID     `json:"agent_ids,omitzero" maxItems:"200" doc:"Limits the key to these agents."`
	ExpiresAt *time.Time      `json:"expires_at,omitzero"`
}

// clean normalizes the input, and makes the checks that do not depend on the key's holder.
func (in *CreateAPIKeyInput) clean() error {
	var problems fault.Fields
	in.Name = cleanName(&problems, "name", in.Name)
	in.Scopes = cleanScopes(&problems, in.Scopes)
	// An empty list could mean no agent or every agent, and a wrong guess would widen the key.
	if in.AgentIDs != nil && len(in.AgentIDs) == 0 {
		problems.Add("agent_ids", "identity.no_agents")
	}
	in.AgentIDs = distinct(in.AgentIDs)
	if in.ExpiresAt != nil && !in.ExpiresAt.After(time.Now()) {
		problems.Add("expires_at", "identity.expiry_in_past")
	}
	// From this year on, the time could not be written back in RFC 3339 in every zone.
	if in.ExpiresAt != nil && in.ExpiresAt.Year() >= 9999 {
		problems.Add("expires_at", "identity.expiry_unwanted")
	}
	return problems.Err()
}

// cleanScopes returns the scopes trimmed, sorted and without duplicates. It adds a problem for each scope that the key
// may not have.
func cleanScopes(problems *fault.Fields, scopes []op.Permission) []op.Permission {
	scopes = op.Map(scopes, func(scope op.Permission) op.Permission {
		return op.Permission(strings.TrimSpace(string(scope)))
	})
	slices.Sort(scopes)
	scopes = slices.Compact(scopes)
	if len(scopes) == 0 {
		problems.Add("scopes", "identity.no_scopes")
	}
	known := RolePermissions(RoleOwner)
	decidesCalls := slices.Contains(scopes, op.ApprovalsDecide)
	for _, scope := range scopes {
		// A key that decides calls may otherwise only view, so that it cannot make a call and then approve it.
		suitsDecidingKey := scope == op.ApprovalsDecide || strings.HasSuffix(string(scope), ":view")
		switch {
		case !slices.Contains(known, scope):
			problems.Add("scopes", "identity.unknown_scope", "Scope", fmt.Sprintf("%.40q", scope))
		case !KeyMayHold(scope):
			problems.Add("scopes", "identity.scope_not_for_keys", "Scope", scope)
		case decidesCalls && !suitsDecidingKey:
			problems.Add("scopes", "identity.deciding_key_only_views", "Scope", op.ApprovalsDecide, "Other", scope)
		}
	}
	return scopes
}

// checkAllowedFor refuses a scope that the holder's role lacks, and an agent that is not in the holder's organization.
func (in *CreateAPIKeyInput) checkAllowedFor(ctx context.Context, tx *store.Tx, holder db.Member) error {
	held := permissionsOf(holder)
	for _, scope := range in.Scopes {
		if slices.Contains(held, scope) {
			continue
		}
		if holder.ServiceAccount {
			return fault.Invalid("scopes", "identity.holder_lacks_scope", "Role", nameOfRole(holder.Role), "Scope", scope)
		}
		return fault.New(fault.Forbidden, "identity.role_lacks_scope", "Scope", scope)
	}
	found, err := tx.CountAgentsAmong(ctx, holder.OrganizationID, in.AgentIDs)
	if err != nil {
		return fmt.Errorf("find the key's agents: %w", err)
	}
	if found < int64(len(in.AgentIDs)) {
		return fault.Missing("agent")
	}
	return nil
}
