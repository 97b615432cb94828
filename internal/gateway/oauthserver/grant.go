package oauthserver

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
)

// The operations on grants, which people know as their connected MCP clients.
var (
	ListGrants = op.Operation[op.Page, op.List[Grant]]{
		Name:     "list_mcp_clients",
		Route:    "GET /mcp-clients",
		Access:   op.InPerson,
		ReadOnly: true,
		Summary:  "List the MCP clients that you have signed in to, or everybody's if you manage members.",
	}
	Disconnect = op.Operation[op.ByID, op.Nothing]{
		Name:   "disconnect_mcp_client",
		Route:  "DELETE /mcp-clients/{id}",
		Status: http.StatusNoContent,
		Access: op.InPerson,
		Summary: "Disconnect one of your MCP clients, or anybody's if you manage members. " +
			"None of its waiting calls will run.",
	}
)

// Grant is one sign-in of an MCP client, without its tokens.
type Grant struct {
	ID             uuid.UUID       `json:"id"`
	ClientID       string          `json:"client_id"`
	ClientName     string          `json:"client_name" doc:"The client's own claim."`
	Destination    Destination     `json:"destination" doc:"Where its code was sent."`
	Endpoint       string          `json:"endpoint" doc:"The path of the one MCP endpoint that it may use."`
	Scopes         []op.Permission `json:"scopes"`
	OrganizationID uuid.UUID       `json:"organization_id"`
	MemberID       uuid.UUID       `json:"member_id"`
	MemberEmail    string          `json:"member_email"`
	CreatedAt      time.Time       `json:"created_at"`
	ExpiresAt      time.Time       `json:"expires_at"`
	LastUsedAt     *time.Time      `json:"last_used_at" doc:"Accurate to a minute."`
}

// viewGrant converts a grant to the form that the API shows. The grant's code must have been exchanged, since only that
// sets ConnectedAt.
func viewGrant(grant db.ClientGrant, email string) Grant {
	return Grant{
		ID:             grant.ID,
		ClientID:       grant.ClientID,
		ClientName:     grant.ClientName,
		Destination:    destinationOf(grant.RedirectURI),
		Endpoint:       grant.Endpoint,
		Scopes:         toPermissions(grant.Scopes),
		OrganizationID: grant.OrganizationID,
		MemberID:       grant.UserID,
		MemberEmail:    email,
		CreatedAt:      *grant.ConnectedAt,
		ExpiresAt:      grant.ExpiresAt,
		LastUsedAt:     grant.LastUsedAt,
	}
}

func (s *Service) listGrants(ctx context.Context, r *op.Request, page op.Page) (op.List[Grant], error) {
	holder := identity.HolderFilter(r.Actor)
	rows, err := s.DB.ListClientGrants(ctx, db.ListClientGrantsParams{
		OrganizationID: r.Actor.OrganizationID,
		OnlyUser:       holder,
		Skip:           page.Offset,
		PageSize:       page.Size(),
	})
	if err != nil {
		return op.List[Grant]{}, fmt.Errorf("list the grants: %w", err)
	}
	total, err := s.DB.CountClientGrants(ctx, r.Actor.OrganizationID, holder)
	if err != nil {
		return op.List[Grant]{}, fmt.Errorf("count the grants: %w", err)
	}
	grants := op.Map(rows, func(row db.ListClientGrantsRow) Grant { return viewGrant(row.ClientGrant, row.Email) })
	return op.List[Grant]{Items: grants, Total: total}, nil
}

func (s *Service) disconnect(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		grant, err := tx.DeleteClientGrant(ctx, r.Actor.OrganizationID, in.ID, identity.HolderFilter(r.Actor))
		if err != nil {
			return store.OrMissing(err, "MCP client")
		}
		tx.ChangesAuthority(r.Actor.OrganizationID)
		r.About(grant.ID, "%s", describeClient(grant.ClientName, grant.RedirectURI, grant.Endpoint))
		return nil
	})
}
