package health

import (
	"context"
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

const (
	// strikesForOutage makes a failure count only once a second probe has confirmed it.
	strikesForOutage = 2
	// failurePause is the least time between a failure and its confirmation. It is a little under confirmPause, to
	// allow for two clocks.
	failurePause = confirmPause * 9 / 10
	// rateLimitPause is the same for a 429, which is an outage only if it lasts. It is under the default interval of
	// the sweep, so that two sweeps confirm it.
	rateLimitPause = 10 * time.Minute
)

// Cause is what keeps agents from a connection's tools during an outage.
type Cause = db.OutageCause

// The causes.
const (
	CauseServer     Cause = "server"
	CauseProvider   Cause = "provider"
	CauseCredential Cause = "credential"
)

// onProbed records what a check found, which may open or end an outage.
func (s *Service) onProbed(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	switch p.Finding {
	case connection.Working:
		return s.recordSuccess(ctx, tx, p)
	case connection.AccessRefused:
		return s.recordRefusal(ctx, tx, p)
	case connection.RateLimited:
		return s.recordFailure(ctx, tx, p, CauseServer, rateLimitPause)
	case connection.ServerFailing:
		return s.recordFailure(ctx, tx, p, CauseServer, failurePause)
	case connection.ProviderFailing:
		return s.recordFailure(ctx, tx, p, CauseProvider, failurePause)
	case connection.CredentialUnusable:
		return recordUnusableCredential(ctx, tx, p)
	}
	return nil
}

func (s *Service) recordSuccess(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	if err := countAnswer(ctx, tx, p); err != nil {
		return err
	}
	return s.endOutage(ctx, tx, p)
}

// recordRefusal ends an outage of the server, which has answered. Any other outage goes on for want of a credential.
func (s *Service) recordRefusal(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	if err := countAnswer(ctx, tx, p); err != nil {
		return err
	}
	cause, err := tx.OpenOutageCause(ctx, p.Account.ID)
	if store.NoRows(err) {
		return nil
	}
	if err != nil {
		return err
	}
	if cause == CauseServer {
		return s.endOutage(ctx, tx, p)
	}
	_, err = blame(ctx, tx, p, CauseCredential)
	return err
}

// recordFailure begins an outage if the failure confirms an earlier failure that is at least pause old.
func (s *Service) recordFailure(ctx context.Context, tx *store.Tx, p connection.Probed, cause Cause, pause time.Duration) error {
	if err := countFailure(ctx, tx, p); err != nil {
		return err
	}
	strikes, err := tx.RecordStrike(ctx, p.Account.ID, p.Took, pause)
	if store.NoRows(err) {
		return nil
	}
	if err != nil || strikes < strikesForOutage {
		return err
	}
	isNews, err := blame(ctx, tx, p, cause)
	if err != nil || !isNews {
		return err
	}
	if cause == CauseProvider {
		body := i18n.New("health.provider_down_body", "Cause", i18n.FromError(p.Failure))
		return s.alert(ctx, tx, p.Account, notify.ServerDown, i18n.New("health.provider_down_title", "Name", titleOf(p.Account)), body)
	}
	body := i18n.New("health.server_down_body", "Cause", i18n.FromError(p.Failure))
	return s.alert(ctx, tx, p.Account, notify.ServerDown, i18n.New("health.server_down_title", "Name", titleOf(p.Account)), body)
}

// recordUnusableCredential needs no confirmation, since the failure cannot pass by itself. It sends no alert, since the
// connection has asked for authorization already.
func recordUnusableCredential(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	if neverWorked := p.Account.Offer == nil; neverWorked {
		// Waiting for a first sign-in begins no outage. There may be an outage from before the URL was changed.
		if _, err := tx.OpenOutageCause(ctx, p.Account.ID); store.NoRows(err) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if err := countFailure(ctx, tx, p); err != nil {
		return err
	}
	_, err := blame(ctx, tx, p, CauseCredential)
	return err
}

// blame begins an outage, or gives the open outage a new cause. It reports false if that cause was known already.
func blame(ctx context.Context, tx *store.Tx, p connection.Probed, cause Cause) (isNews bool, err error) {
	changed, err := tx.RecordOutage(ctx, db.RecordOutageParams{
		ID: store.NewID(), ConnectionID: p.Account.ID, Cause: cause, Error: i18n.FromError(p.Failure),
	})
	return changed > 0, err
}

func (s *Service) endOutage(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	ended, err := tx.EndOutage(ctx, p.Account.ID)
	if len(ended) == 0 {
		return err
	}
	outage := ended[0]
	span := outage.EndedAt.Sub(outage.StartedAt).Round(time.Second)
	if outage.Cause == CauseServer {
		body := i18n.New("health.was_down", "Span", span)
		if p.Finding == connection.AccessRefused {
			// The request for authorization has been sent already, so this is the last word.
			body = i18n.Join(body, i18n.New("health.still_refuses"))
		}
		return s.alert(ctx, tx, p.Account, notify.ServerRecovered, i18n.New("health.server_back_title", "Name", titleOf(p.Account)), body)
	}
	var alsoTo []uuid.UUID
	if outage.Cause == CauseCredential {
		// The connection's creator was asked for the authorization.
		alsoTo = append(alsoTo, p.CreatedBy)
	}
	body := i18n.New("health.was_missing", "Span", span)
	return s.alert(ctx, tx, p.Account, notify.ServerRecovered, i18n.New("health.usable_again_title", "Name", titleOf(p.Account)), body, alsoTo...)
}

func countAnswer(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	if err := tx.RecordAnswer(ctx, p.Account.ID); err != nil {
		return err
	}
	return tx.AddToHour(ctx, db.AddToHourParams{ConnectionID: p.Account.ID, Answered: 1, TotalMs: p.Took.Milliseconds()})
}

func countFailure(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	return tx.AddToHour(ctx, db.AddToHourParams{ConnectionID: p.Account.ID, Failed: 1})
}

// alert tells the administrators, whoever made an agent that binds the connection, and the members in alsoTo.
func (s *Service) alert(ctx context.Context, tx *store.Tx, a *connection.Account, kind notify.Kind, title, body i18n.Message, alsoTo ...uuid.UUID) error {
	uses, err := tx.AgentsUsing(ctx, []uuid.UUID{a.ID}, a.Organization)
	if err != nil {
		return err
	}
	authors := op.Map(uses, func(use db.AgentsUsingRow) uuid.UUID { return use.CreatedBy })
	return s.notices.Send(ctx, tx, notify.Notice{
		Kind: kind, Organization: a.Organization, Roles: identity.Administrators(), Members: append(authors, alsoTo...),
		Title: title, Body: body,
		Path: "/mcp-servers/" + a.ID.String() + "/health", ConnectionID: &a.ID,
	})
}

func titleOf(a *connection.Account) string { return connection.Title(a.Name, a.Label) }
