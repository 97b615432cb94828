package identity

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	// keyMarker starts every key, so that people and secret scanners can tell what it is.
	keyMarker = "sluice_"
	// keyPrefixLength is how much of a key is kept in the clear, so that people can tell their keys apart.
	keyPrefixLength = len(keyMarker) + 6
)

// The operations on API keys. Listing and deleting need no permission, so that someone demoted to viewer can still
// revoke their own keys.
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

func viewKeyOf(holder db.Member, key db.APIKey) APIKey {
	return viewKey(db.ListAPIKeysRow{APIKey: key, Email: holder.Email, Name: holder.Name})
}

func (s *Service) createAPIKey(ctx context.Context, r *op.Request, in CreateAPIKeyInput) (NewAPIKey, error) {
	if err := in.clean(); err != nil {
		return NewAPIKey{}, err
	}
	var key NewAPIKey
	err := commitWithPermission(ctx, r, op.APIKeysCreate, func(tx *store.Tx, actor op.Actor) error {
		holder, err := tx.Member(ctx, actor.OrganizationID, actor.UserID)
		if err != nil {
			return fmt.Errorf("read the key's holder: %w", err)
		}
		key, err = issueKey(ctx, r, tx, holder, in)
		return err
	})
	return key, err
}

// issueKey creates a key for a holder. The key depends on the holder alone, and not on the person who asked for it.
func issueKey(
	ctx context.Context, r *op.Request, tx *store.Tx, holder db.Member, in CreateAPIKeyInput,
) (NewAPIKey, error) {
	if err := in.checkAllowedFor(ctx, tx, holder); err != nil {
		return NewAPIKey{}, err
	}
	secret, hash := NewSecret(keyMarker)
	scopes := op.Map(in.Scopes, func(scope op.Permission) string { return string(scope) })
	tx.ChangesAuthority(holder.OrganizationID)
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
	if err != nil {
		return NewAPIKey{}, fmt.Errorf("create the API key: %w", err)
	}
	label := in.Name
	if holder.ServiceAccount {
		label += " for " + nameOf(holder)
	}
	r.About(key.ID, "%s, with %s", label, strings.Join(scopes, ", "))
	return NewAPIKey{APIKey: viewKeyOf(holder, key), Key: secret}, nil
}

// HolderFilter returns the member whose API keys and MCP clients an actor may list and revoke. It returns nil for an
// actor who manages members, and so may list and revoke everybody's.
func HolderFilter(actor op.Actor) *uuid.UUID {
	if actor.Can(op.MembersManage) {
		return nil
	}
	return &actor.UserID
}

func (s *Service) listAPIKeys(ctx context.Context, r *op.Request, page op.Page) (op.List[APIKey], error) {
	holder := HolderFilter(r.Actor)
	rows, err := s.db.ListAPIKeys(ctx, db.ListAPIKeysParams{
		OrganizationID: r.Actor.OrganizationID,
		OnlyUser:       holder,
		Skip:           page.Offset,
		PageSize:       page.Size(),
	})
	if err != nil {
		return op.List[APIKey]{}, fmt.Errorf("list the API keys: %w", err)
	}
	total, err := s.db.CountAPIKeys(ctx, r.Actor.OrganizationID, holder)
	if err != nil {
		return op.List[APIKey]{}, fmt.Errorf("count the API keys: %w", err)
	}
	return op.List[APIKey]{Items: op.Map(rows, viewKey), Total: total}, nil
}

func (s *Service) deleteAPIKey(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		name, err := tx.DeleteAPIKey(ctx, r.Actor.OrganizationID, in.ID, HolderFilter(r.Actor))
		if err != nil {
			return store.OrMissing(err, "API key")
		}
		tx.ChangesAuthority(r.Actor.OrganizationID)
		r.About(in.ID, "%s", name)
		return nil
	})
}
