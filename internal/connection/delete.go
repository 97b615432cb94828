package connection

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"sluice/internal/op"
	"sluice/internal/store"
)

// Delete removes a connection.
var Delete = op.Operation[op.ByID, op.Nothing]{
	Name: "delete_connection", Route: "DELETE /mcp-connections/{id}", Status: http.StatusNoContent, Needs: manages,
	Summary: "Delete a connection and its credential, and revoke its sign-in at the provider. Agents that bind it lose its tools.",
}

func (s *Service) delete(ctx context.Context, r *op.Request, side Side, in op.ByID) (op.Nothing, error) {
	var gone *store.Connection
	err := r.Commit(ctx, func(tx *store.Tx) (err error) {
		if gone, err = side.Lock(ctx, tx, r.Actor, in.ID); err != nil {
			return err
		}
		r.About(in.ID, "%s", Describe(gone))
		return s.remove(ctx, tx, in.ID)
	})
	if err == nil {
		s.hangUp(in.ID, gone.Generation)
	}
	return op.Nothing{}, err
}

// remove deletes a locked connection.
func (s *Service) remove(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	if err := s.signOut(ctx, tx, id, "The connection was deleted."); err != nil {
		return err
	}
	return tx.DeleteConnection(ctx, id)
}

// signOut ends a locked connection's grant, and every sign-in to it that is under way.
func (s *Service) signOut(ctx context.Context, tx *store.Tx, id uuid.UUID, why string) error {
	tx.ChangesAuthority()
	if err := tx.VoidConsents(ctx, why, id); err != nil {
		return err
	}
	return s.grants.Retire(ctx, tx, id)
}

// hangUp drops this process's session with a server and its memory of the last check.
func (s *Service) hangUp(id uuid.UUID, generation int32) {
	s.servers.Forget(sessionKey(id, generation))
	s.probes.forget(id)
}

// MemberLeaves deletes the personal connections that a member made through an organization, and takes them off what
// was shared with them, so that inviting them back restores neither.
func (s *Service) MemberLeaves(ctx context.Context, tx *store.Tx, organization, member uuid.UUID) error {
	ids, err := tx.LockConnectionsOfMember(ctx, organization, member)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := s.remove(ctx, tx, id); err != nil {
			return err
		}
	}
	return tx.UnshareConnections(ctx, member, organization)
}

// ClientEnds voids what waits on the grants that were made with one of an organization's OAuth clients, which go with
// it. They are not revoked: where only the client's secret has changed, that could end the sign-ins that follow.
func (s *Service) ClientEnds(ctx context.Context, tx *store.Tx, client uuid.UUID) error {
	return tx.VoidConnectionsOfClient(ctx, client)
}
