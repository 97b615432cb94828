package health

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
	"sluice/internal/servers/connection"
)

// alertDown announces an outage of a server, or of the provider that renews its token.
func (s *Service) alertDown(ctx context.Context, tx *store.Tx, probe connection.Probed, cause Cause) error {
	name := titleOf(probe.Account)
	reason := i18n.FromError(probe.Failure)
	notice := notify.Notice{Kind: notify.ServerDown}
	if cause == CauseProvider {
		notice.Title = i18n.New("health.provider_down_title", "Name", name)
		notice.Body = i18n.New("health.provider_down_body", "Cause", reason)
	} else {
		notice.Title = i18n.New("health.server_down_title", "Name", name)
		notice.Body = i18n.New("health.server_down_body", "Cause", reason)
	}
	return s.sendAlert(ctx, tx, probe.Account, notice)
}

// alertRecovered announces the end of an outage.
func (s *Service) alertRecovered(ctx context.Context, tx *store.Tx, probe connection.Probed, outage db.Outage) error {
	name := titleOf(probe.Account)
	duration := outage.EndedAt.Sub(outage.StartedAt).Round(time.Second)
	notice := notify.Notice{Kind: notify.ServerRecovered}
	if outage.Cause == CauseServer {
		notice.Title = i18n.New("health.server_back_title", "Name", name)
		notice.Body = i18n.New("health.was_down", "Span", duration)
		if probe.Finding == connection.AccessRefused {
			// The request for authorization has been sent already, so this later notice must not sound as if all is well.
			notice.Body = i18n.Join(notice.Body, i18n.New("health.still_refuses"))
		}
		return s.sendAlert(ctx, tx, probe.Account, notice)
	}

	notice.Title = i18n.New("health.usable_again_title", "Name", name)
	notice.Body = i18n.New("health.was_missing", "Span", duration)
	if outage.Cause == CauseCredential {
		// The connection's creator was asked for the authorization, and so hears of the recovery too.
		notice.Members = []uuid.UUID{probe.CreatedBy}
	}
	return s.sendAlert(ctx, tx, probe.Account, notice)
}

// sendAlert sends a notice about an account to the administrators, to the creators of the agents that bind the account,
// and to any members that the notice already names.
func (s *Service) sendAlert(
	ctx context.Context, tx *store.Tx, account *connection.Account, notice notify.Notice,
) error {
	uses, err := tx.AgentsUsing(ctx, []uuid.UUID{account.ID}, account.Organization)
	if err != nil {
		return fmt.Errorf("list the agents that bind the connection: %w", err)
	}
	agentCreators := op.Map(uses, func(use db.AgentsUsingRow) uuid.UUID { return use.CreatedBy })
	notice.Organization = account.Organization
	notice.Roles = identity.Administrators()
	notice.Members = slices.Concat(agentCreators, notice.Members)
	notice.Path = "/mcp-servers/" + account.ID.String() + "/health"
	notice.ConnectionID = &account.ID
	return s.notices.Send(ctx, tx, notice)
}

func titleOf(account *connection.Account) string {
	return connection.Title(account.Name, account.Label)
}
