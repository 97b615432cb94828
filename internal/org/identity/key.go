package identity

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
)

const (
	// keyMarker starts every key, so that people and secret scanners can tell what it is.
	keyMarker = "sluice_"
	// keyPrefixLength is how much of a key is kept in the clear, to tell it from others.
	keyPrefixLength = len(keyMarker) + 6
)

// The operations on API keys. Listing and deleting need no permission, so that someone demoted to viewer can still
// revoke their own.
var (
	CreateAPIKey = op.Operation[CreateAPIKeyInput, NewAPIKey]{
		Name:    "create_api_key",
		Summary: "Create an API key that acts for you within its scopes.",
		Route:   "POST /api-keys",
		Status:  http.StatusCreated,
		Access:  op.InPerson,
		Needs:   []op.Permission{op.APIKeysCreate},
	}
	ListAPIKeys = op.Operation[op.Page, op.List[APIKey]]{
		Name:     "list_api_keys",
		Summary:  "List your API keys, or everybody's if you manage members.",
		Route:    "GET /api-keys",
		Access:   op.InPerson,
		ReadOnly: true,
	}
	DeleteAPIKey = op.Operation[op.ByID, op.Nothing]{
		Name:    "delete_api_key",
		Summary: "Revoke one of your API keys, or anybody's if you manage members.",
		Route:   "DELETE /api-keys/{id}",
		Status:  http.StatusNoContent,
		Access:  op.InPerson,
	}
)

// APIKey is a key without its secret.
type APIKey struct {
	ID          uuid.UUID       `json:"id"`
	Name        string          `json:"name"`
	Prefix      string          `json:"prefix" doc:"The key's first characters."`
	Scopes      []op.Permission `json:"scopes"`
	AgentIDs    []uuid.UUID     `json:"agent_ids,omitzero" doc:"Absent if the key reaches every agent."`
	MemberID    uuid.UUID       `json:"member_id"`
	MemberEmail string          `json:"member_email" doc:"Empty for a service account's key."`
	MemberName  string          `json:"member_name,omitzero" doc:"The name of the service account that holds the key."`
	CreatedAt   time.Time       `json:"created_at"`
	ExpiresAt   *time.Time      `json:"expires_at"`
	LastUsedAt  *time.Time      `json:"last_used_at" doc:"Accurate to a minute."`
}

// NewAPIKey is a key with its secret, which is shown once.
type NewAPIKey struct {
	APIKey
	Key string `json:"key"`
}

// CreateAPIKeyInput says what a key may do, and for how long.
type CreateAPIKeyInput struct {
	Name      string          `json:"name" maxLength:"100"`
	Scopes    []op.Permission `json:"scopes" maxItems:"100" doc:"Permissions from /me. With approvals:decide, only :view scopes besides."`
	AgentIDs  []uuid.UUID     `json:"agent_ids,omitzero" maxItems:"200" doc:"Limits the key to these agents."`
	ExpiresAt *time.Time      `json:"expires_at,omitzero"`
}

func viewKey(row db.ListAPIKeysRow) APIKey {
	key := row.APIKey
	return APIKey{
		ID:          key.ID,
		Name:        key.Name,
		Prefix:      key.Prefix,
		Scopes:      op.Map(key.Scopes, func(scope string) op.Permission { return op.Permission(scope) }),
		AgentIDs:    key.AgentIDs,
		MemberID:    key.UserID,
		MemberEmail: row.Email,
		MemberName:  row.Name,
		CreatedAt:   key.CreatedAt,
		ExpiresAt:   key.ExpiresAt,
		LastUsedAt:  key.LastUsedAt,
	}
}

func (s *Service) createAPIKey(ctx context.Context, r *op.Request, in CreateAPIKeyInput) (out NewAPIKey, err error) {
	if err := in.clean(); err != nil {
		return out, err
	}
	err = commitWithPermission(ctx, r, op.APIKeysCreate, func(tx *store.Tx, actor op.Actor) error {
		holder, err := tx.Member(ctx, actor.OrganizationID, actor.UserID)
		if err != nil {
			return err
		}
		out, err = issueKey(ctx, r, tx, holder, in)
		return err
	})
	return out, err
}

// issueKey makes a key that belongs to its holder alone, whoever asked for it.
func issueKey(ctx context.Context, r *op.Request, tx *store.Tx, holder db.Member, in CreateAPIKeyInput) (NewAPIKey, error) {
	if err := in.checkAllowedFor(ctx, tx, holder); err != nil {
		return NewAPIKey{}, err
	}
	secret, hash := NewSecret(keyMarker)
	scopes := op.Map(in.Scopes, func(scope op.Permission) string { return string(scope) })
	key, err := tx.CreateAPIKey(ctx, db.CreateAPIKeyParams{
		ID:             store.NewID(),
		OrganizationID: holder.OrganizationID,
		UserID:         holder.ID,
		Name:           in.Name,
		Prefix:         secret[:keyPrefixLength],
		KeyHash:        hash,
		Scopes:         scopes,
		AgentIDs:       in.AgentIDs,
		ExpiresAt:      in.ExpiresAt,
	})
	tx.ChangesAuthority()
	label := in.Name
	if holder.ServiceAccount {
		label += " for " + nameOf(holder)
	}
	r.About(key.ID, "%s, with %s", label, strings.Join(scopes, ", "))
	return NewAPIKey{APIKey: viewKey(db.ListAPIKeysRow{APIKey: key, Email: holder.Email, Name: holder.Name}), Key: secret}, err
}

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
	// Past this, the time could not be written back in RFC 3339 in every zone.
	if in.ExpiresAt != nil && in.ExpiresAt.Year() >= 9999 {
		problems.Add("expires_at", "identity.expiry_unwanted")
	}
	return problems.Err()
}

func cleanScopes(problems *fault.Fields, scopes []op.Permission) []op.Permission {
	scopes = op.Map(scopes, func(scope op.Permission) op.Permission { return op.Permission(strings.TrimSpace(string(scope))) })
	slices.Sort(scopes)
	scopes = slices.Compact(scopes)
	if len(scopes) == 0 {
		problems.Add("scopes", "identity.no_scopes")
	}
	known, decides := RolePermissions(RoleOwner), slices.Contains(scopes, op.ApprovalsDecide)
	for _, scope := range scopes {
		switch {
		case !slices.Contains(known, scope):
			problems.Add("scopes", "identity.unknown_scope", "Scope", fmt.Sprintf("%.40q", scope))
		case !KeyMayHold(scope):
			problems.Add("scopes", "identity.scope_not_for_keys", "Scope", scope)
		case decides && scope != op.ApprovalsDecide && !strings.HasSuffix(string(scope), ":view"):
			problems.Add("scopes", "identity.deciding_key_only_views", "Scope", op.ApprovalsDecide, "Other", scope)
		}
	}
	return scopes
}

func (in *CreateAPIKeyInput) checkAllowedFor(ctx context.Context, tx *store.Tx, holder db.Member) error {
	held := permissionsOf(holder)
	for _, scope := range in.Scopes {
		switch {
		case slices.Contains(held, scope):
		case holder.ServiceAccount:
			return fault.Invalid("scopes", "identity.holder_lacks_scope", "Role", nameOfRole(holder.Role), "Scope", scope)
		default:
			return fault.New(fault.Forbidden, "identity.role_lacks_scope", "Scope", scope)
		}
	}
	found, err := tx.CountAgentsAmong(ctx, holder.OrganizationID, in.AgentIDs)
	if err == nil && found < int64(len(in.AgentIDs)) {
		return fault.Missing("agent")
	}
	return err
}

// onlyKeysOf is the member whose keys the actor is confined to, or nil for an administrator.
func onlyKeysOf(actor op.Actor) *uuid.UUID {
	if actor.Can(op.MembersManage) {
		return nil
	}
	return &actor.UserID
}

func (s *Service) listAPIKeys(ctx context.Context, r *op.Request, page op.Page) (op.List[APIKey], error) {
	rows, err := s.db.ListAPIKeys(ctx, db.ListAPIKeysParams{
		OrganizationID: r.Actor.OrganizationID, OnlyUser: onlyKeysOf(r.Actor), Skip: page.Offset, PageSize: page.Size(),
	})
	if err != nil {
		return op.List[APIKey]{}, err
	}
	total, err := s.db.CountAPIKeys(ctx, r.Actor.OrganizationID, onlyKeysOf(r.Actor))
	return op.List[APIKey]{Items: op.Map(rows, viewKey), Total: total}, err
}

func (s *Service) deleteAPIKey(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		name, err := tx.DeleteAPIKey(ctx, r.Actor.OrganizationID, in.ID, onlyKeysOf(r.Actor))
		if err != nil {
			return store.OrMissing(err, "API key")
		}
		tx.ChangesAuthority()
		r.About(in.ID, "%s", name)
		return nil
	})
}
