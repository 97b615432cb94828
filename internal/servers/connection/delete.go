package connection

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/servers/catalog"
)

// Delete removes a connection.
var Delete = op.Operation[op.ByID, op.Nothing]{
	Name: "delete_connection", Route: "DELETE /mcp-connections/{id}", Status: http.StatusNoContent, Needs: manages,
	Summary: "Delete a connection and its credential, and revoke its sign-in at the provider. Agents that bind it lose its tools.",
}

func (s *Service) delete(ctx context.Context, r *op.Request, side Side, in op.ByID) (op.Nothing, error) {
	var gone *db.Connection
	err := r.Commit(ctx, func(tx *store.Tx) (err error) {
		if gone, err = side.Lock(ctx, tx, r.Actor, in.ID); err != nil {
			return err
		}
		r.About(in.ID, "%s", Describe(gone))
		return s.remove(ctx, tx, gone)
	})
	if err == nil {
		s.hangUp(in.ID, gone.Generation)
	}
	return op.Nothing{}, err
}

// remove deletes a locked connection.
func (s *Service) remove(ctx context.Context, tx *store.Tx, row *db.Connection) error {
	if err := s.signOut(ctx, tx, row, i18n.New("connection.was_deleted")); err != nil {
		return err
	}
	return tx.DeleteConnection(ctx, row.ID)
}

// signOut ends a locked connection's grant, and every sign-in to it that is under way.
func (s *Service) signOut(ctx context.Context, tx *store.Tx, row *db.Connection, why i18n.Message) error {
	tx.ChangesAuthority()
	if err := tx.VoidConsents(ctx, why, row.ID); err != nil {
		return err
	}
	return s.grants.Delete(ctx, tx, row)
}

// hangUp drops this process's session with a server and its memory of the last check.
func (s *Service) hangUp(id uuid.UUID, generation int32) {
	s.servers.Forget(sessionKey(id, generation))
	s.probes.forget(id)
}

// onMemberLeft deletes the personal connections that a member made through an organization, and takes them off what
// was shared with them, so that inviting them back restores neither.
func (s *Service) onMemberLeft(ctx context.Context, tx *store.Tx, left identity.MemberLeft) error {
	// A change of client locks many connections too, in another order.
	if err := catalog.Lock(ctx, tx, left.OrganizationID); err != nil {
		return err
	}
	rows, err := tx.LockConnectionsOfMember(ctx, left.OrganizationID, left.MemberID)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if err := s.remove(ctx, tx, &row); err != nil {
			return err
		}
		if err := disconnected(ctx, tx, left.By, &row, "its member was removed"); err != nil {
			return err
		}
	}
	if err := s.tellOfAuthorizer(ctx, tx, left.OrganizationID, left.MemberID); err != nil {
		return err
	}
	return tx.UnshareConnections(ctx, left.MemberID, left.OrganizationID)
}

// onClientRemoved voids what waits on the grants that were made with one of an organization's OAuth clients, which go with
// it. They are not revoked: where only the client's secret has changed, that could end the sign-ins that follow.
func (s *Service) onClientRemoved(ctx context.Context, tx *store.Tx, removed catalog.ClientRemoved) error {
	rows, err := tx.VoidConnectionsOfClient(ctx, removed.ID)
	for _, row := range rows {
		if err := disconnected(ctx, tx, removed.By, &row, "its OAuth client was replaced or deleted"); err != nil {
			return err
		}
		if err := s.AskForAuthorization(ctx, tx, row.ID, i18n.New("connection.client_ended")); err != nil {
			return err
		}
	}
	return err
}

func disconnected(ctx context.Context, tx *store.Tx, by op.Actor, row *db.Connection, why string) error {
	return op.Record(ctx, tx, by, "disconnect_connection", row.ID, Describe(row)+": "+why)
}
