package connection

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// saveChange stores an edit of a locked connection, and drops whatever depended on what the edit changed.
func (s *Service) saveChange(ctx context.Context, tx *store.Tx, actor op.Actor, before, after *db.Connection) error {
	if after.CatalogKey != before.CatalogKey && after.Portable {
		if err := s.recheckPortable(ctx, tx, actor.OrganizationID, after); err != nil {
			return err
		}
	}
	if err := checkNameAndLabel(ctx, tx.Queries, before, after); err != nil {
		return err
	}
	moved := urlChanged(before, after)
	if moved {
		if err := tx.ForgetServer(ctx, after.ID); err != nil {
			return fmt.Errorf("forget the old server: %w", err)
		}
	}
	// Without pins, the next check accepts every tool. So only someone who may accept changes drops them. Anyone else
	// could get a changed tool accepted by moving the connection away and back.
	mayAcceptChanges := administers(actor, after) && !actor.MayBeAnAgent()
	if hostOf(after) != hostOf(before) && mayAcceptChanges {
		if err := tx.DeleteToolPins(ctx, after.ID); err != nil {
			return fmt.Errorf("delete the tool pins: %w", err)
		}
	}
	if moved || after.AuthType != before.AuthType {
		if err := s.signOut(ctx, tx, before, i18n.New("connection.account_changed")); err != nil {
			return err
		}
		if err := tx.ForgetChallenge(ctx, after.ID); err != nil {
			return fmt.Errorf("forget the server's challenge: %w", err)
		}
	}
	if !after.IsEnabled {
		if err := endOutageSilently(ctx, tx, after.ID); err != nil {
			return err
		}
	}
	return saveRow(ctx, tx, after)
}

// recheckPortable follows a change of a portable account's service. The new key is from the catalog of the organization
// in which the edit is made. If it names a service of that organization's own, the account is tied to the organization.
func (s *Service) recheckPortable(ctx context.Context, tx *store.Tx, organization uuid.UUID, row *db.Connection) error {
	inOrganization := *row
	inOrganization.OrganizationID = organization
	portable, err := s.isPortable(ctx, tx.Queries, &inOrganization, nil)
	if err != nil {
		return err
	}
	row.Portable = portable
	if !portable {
		row.OrganizationID = organization
	}
	return nil
}

// endOutageSilently ends the outage of a connection that is switched off, which no probe would ever end. Nobody is told
// of a recovery.
func endOutageSilently(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	if _, err := tx.EndOutage(ctx, id); err != nil {
		return fmt.Errorf("end the outage: %w", err)
	}
	if err := tx.ForgetStrikes(ctx, id); err != nil {
		return fmt.Errorf("forget the failed probes: %w", err)
	}
	return nil
}

func saveRow(ctx context.Context, tx *store.Tx, row *db.Connection) error {
	tx.ChangesAuthorityThrough(row)
	err := tx.UpdateConnection(ctx, db.UpdateConnectionParams{
		ID:                  row.ID,
		Name:                row.Name,
		Label:               row.Label,
		CatalogKey:          row.CatalogKey,
		AuthType:            row.AuthType,
		SealedURL:           row.SealedURL,
		MaskedURL:           row.MaskedURL,
		URLEnteredBy:        row.URLEnteredBy,
		HeaderNames:         row.HeaderNames,
		Credential:          row.Credential,
		Generation:          row.Generation,
		AllowedTools:        row.AllowedTools,
		IsEnabled:           row.IsEnabled,
		IncludeInstructions: row.IncludeInstructions,
		TimeoutSeconds:      row.TimeoutSeconds,
		OauthSettings:       row.OauthSettings,
		Portable:            row.Portable,
		MadeMainAt:          row.MadeMainAt,
		OrganizationID:      row.OrganizationID,
		Controls:            row.Controls,
	})
	if err != nil {
		return fmt.Errorf("store the connection: %w", err)
	}
	return nil
}

// describeChanges says what an edit changed, for the audit log.
func describeChanges(before, after *db.Connection) string {
	var changes []string
	addIf := func(changed bool, description string) {
		if changed {
			changes = append(changes, description)
		}
	}
	sameTools := Allowlist(before.AllowedTools).Within(after.AllowedTools) &&
		Allowlist(after.AllowedTools).Within(before.AllowedTools)

	addIf(after.Name != before.Name && SideOf(after) == Shared, "renamed to "+after.Name)
	addIf(after.CatalogKey != before.CatalogKey, "service changed")
	addIf(urlChanged(before, after), "moved to "+hostOf(after))
	addIf(after.Generation != before.Generation, "credential set to "+string(after.AuthType))
	addIf(!sameTools, "allowed tools changed")
	addIf(after.IsEnabled && !before.IsEnabled, "switched on")
	addIf(!after.IsEnabled && before.IsEnabled, "switched off")
	addIf(after.IncludeInstructions != before.IncludeInstructions, "use of its instructions changed")
	addIf(!bytes.Equal(after.Controls, before.Controls), "controls changed")
	if len(changes) == 0 {
		return "details saved"
	}
	return strings.Join(changes, ", ")
}
