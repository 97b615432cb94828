package connection

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

// Title is what a notification calls a connection.
func Title(name, label string) string {
	if label == "" {
		return name
	}
	return fmt.Sprintf("%s (%s)", label, name)
}

// AskForAuthorization tells those who can mend a connection that used to work that it needs them, once until it works
// again or is given another credential.
func (s *Service) AskForAuthorization(ctx context.Context, tx *store.Tx, id uuid.UUID, why i18n.Message) error {
	asked, err := tx.MarkAuthorizationRequested(ctx, id)
	if len(asked) == 0 {
		return err
	}
	row := &asked[0]
	n := notify.Notice{
		Kind: notify.AuthorizationNeeded, Organization: row.OrganizationID, Roles: identity.Administrators(), Members: []uuid.UUID{row.CreatedBy},
		Title: i18n.New("connection.needs_authorization_title", "Name", Title(row.Name, row.Label)),
		Body:  why, Path: "/mcp-servers/" + id.String(), ConnectionID: &id,
	}
	if SideOf(row) == Personal {
		n.Roles, n.Private, n.Path = nil, true, "/mcp-servers/you/"+id.String()
	}
	return s.notices.Send(ctx, tx, n)
}

// tellOfAuthorizer tells the administrators of each shared connection that rests on the grant of a member who is leaving.
func (s *Service) tellOfAuthorizer(ctx context.Context, tx *store.Tx, organization, member uuid.UUID) error {
	rows, err := tx.ConnectionsAuthorizedBy(ctx, organization, member)
	if err != nil {
		return err
	}
	grants, err := s.grantsOf(ctx, tx.Queries, rows)
	for _, row := range rows {
		signIn := viewSignIn(grants[row.ID])
		if signIn == nil || signIn.Unattended {
			continue
		}
		if err := s.notices.Send(ctx, tx, notify.Notice{
			Kind: notify.AuthorizerLeft, Organization: organization, Roles: identity.Administrators(),
			Title: i18n.New("connection.authorizer_left_title", "Name", Title(row.Name, row.Label)),
			Body:  i18n.New("connection.authorizer_left_body", "Email", signIn.AuthorizedBy),
			Path:  "/mcp-servers/" + row.ID.String(), ConnectionID: &row.ID,
		}); err != nil {
			return err
		}
	}
	return err
}
