package connection

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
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

// AskForAuthorization notifies the people who can repair a connection that used to work. It notifies them only once,
// until the connection works again or gets another credential.
func (s *Service) AskForAuthorization(ctx context.Context, tx *store.Tx, id uuid.UUID, reason i18n.Message) error {
	marked, err := tx.MarkAuthorizationRequested(ctx, id)
	if err != nil {
		return fmt.Errorf("record the request for authorization: %w", err)
	}
	if len(marked) == 0 {
		return nil
	}
	row := &marked[0]
	title := i18n.New("connection.needs_authorization_title", "Name", Title(row.Name, row.Label))
	return s.notices.Send(ctx, tx, repairNotice(row, notify.AuthorizationNeeded, title, reason))
}

// repairNotice is a notice for the people who can repair a connection.
func repairNotice(row *db.Connection, kind notify.Kind, title, body i18n.Message) notify.Notice {
	notice := notify.Notice{
		Kind:         kind,
		Organization: row.OrganizationID,
		Members:      []uuid.UUID{row.CreatedBy},
		Title:        title,
		Body:         body,
		Path:         pagePath(SideOf(row), row.ID),
		ConnectionID: &row.ID,
	}
	if SideOf(row) == Personal {
		notice.Private = true
	} else {
		notice.Roles = identity.Administrators()
	}
	return notice
}

// notifyAuthorizerLeft notifies the administrators of each shared connection that a departing member signed in to.
func (s *Service) notifyAuthorizerLeft(ctx context.Context, tx *store.Tx, organization, member uuid.UUID) error {
	rows, err := tx.ConnectionsAuthorizedBy(ctx, organization, member)
	if err != nil {
		return fmt.Errorf("list the connections that the member authorized: %w", err)
	}
	grants, err := s.grantsOf(ctx, tx.Queries, rows)
	if err != nil {
		return err
	}
	for _, row := range rows {
		signIn := viewSignIn(grants[row.ID])
		if signIn == nil || signIn.Unattended {
			continue
		}
		err := s.notices.Send(ctx, tx, notify.Notice{
			Kind:         notify.AuthorizerLeft,
			Organization: organization,
			Roles:        identity.Administrators(),
			Title:        i18n.New("connection.authorizer_left_title", "Name", Title(row.Name, row.Label)),
			Body:         i18n.New("connection.authorizer_left_body", "Email", signIn.AuthorizedBy),
			Path:         pagePath(Shared, row.ID),
			ConnectionID: &row.ID,
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// notifyToolsChanged notifies the people who can accept the changes of a connection's tools.
func (s *Service) notifyToolsChanged(ctx context.Context, tx *store.Tx, row *db.Connection, tools []string) error {
	const maxNamed = 5
	named := strings.Join(tools[:min(len(tools), maxNamed)], ", ")
	body := i18n.New("connection.tools_changed_body", "Tools", named)
	if len(tools) > maxNamed {
		body = i18n.New("connection.many_tools_changed_body", "Tools", named, "More", len(tools)-maxNamed)
	}
	notice := notify.Notice{
		Kind:         notify.ToolsChanged,
		Organization: row.OrganizationID,
		Title:        i18n.New("connection.tools_changed_title", "Name", Title(row.Name, row.Label)),
		Body:         body,
		Path:         pagePath(SideOf(row), row.ID) + "/changes",
		ConnectionID: &row.ID,
	}
	if SideOf(row) == Personal {
		notice.Members = []uuid.UUID{*row.OwnerID}
		notice.Private = true
	} else {
		notice.Roles = identity.Administrators()
	}
	return s.notices.Send(ctx, tx, notice)
}
