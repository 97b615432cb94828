package oauthserver

import (
	"context"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// The operations on grants, which people know as their connected MCP clients.
var (
	ListGrants = op.Operation[op.Page, op.List[Grant]]{
		Name: "list_mcp_clients", Route: "GET /mcp-clients", Access: op.InPerson, ReadOnly: true,
		Summary: "List the MCP clients that you have signed in to, or everybody's if you manage members.",
	}
	Disconnect = op.Operation[op.ByID, op.Nothing]{
		Name: "disconnect_mcp_client", Route: "DELETE /mcp-clients/{id}", Status: http.StatusNoContent, Access: op.InPerson,
		Summary: "Disconnect one of your MCP clients, or anybody's if you manage members. None of its waiting calls will run.",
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

// viewGrant takes a grant whose code has been exchanged.
func viewGrant(g db.ClientGrant, email string) Grant {
	return Grant{
		ID: g.ID, ClientID: g.ClientID, ClientName: g.ClientName, Destination: destinationOf(g.RedirectURI), Endpoint: g.Endpoint,
		Scopes: toPermissions(g.Scopes), OrganizationID: g.OrganizationID, MemberID: g.UserID, MemberEmail: email,
		CreatedAt: *g.ConnectedAt, ExpiresAt: g.ExpiresAt, LastUsedAt: g.LastUsedAt,
	}
}

// onlyGrantsOf is the member whose grants the actor is confined to, or nil for an administrator.
func onlyGrantsOf(actor op.Actor) *uuid.UUID {
	if actor.Can(op.MembersManage) {
		return nil
	}
	return &actor.UserID
}

func (s *Service) listGrants(ctx context.Context, r *op.Request, page op.Page) (list op.List[Grant], err error) {
	rows, err := s.DB.ListClientGrants(ctx, db.ListClientGrantsParams{
		OrganizationID: r.Actor.OrganizationID, OnlyUser: onlyGrantsOf(r.Actor), Skip: page.Offset, PageSize: page.Size(),
	})
	if err != nil {
		return list, err
	}
	list.Items = op.Map(rows, func(row db.ListClientGrantsRow) Grant { return viewGrant(row.ClientGrant, row.Email) })
	list.Total, err = s.DB.CountClientGrants(ctx, r.Actor.OrganizationID, onlyGrantsOf(r.Actor))
	return list, err
}

func (s *Service) disconnect(ctx context.Context, r *op.Request, in op.ByID) (op.Nothing, error) {
	return op.Nothing{}, r.Commit(ctx, func(tx *store.Tx) error {
		g, err := tx.DeleteClientGrant(ctx, r.Actor.OrganizationID, in.ID, onlyGrantsOf(r.Actor))
		if err != nil {
			return store.OrMissing(err, "MCP client")
		}
		tx.ChangesAuthority()
		r.About(g.ID, "%s", describeClient(g.ClientName, g.RedirectURI, g.Endpoint))
		return nil
	})
}
