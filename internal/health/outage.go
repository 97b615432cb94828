package health

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/connection"
	"sluice/internal/identity"
	"sluice/internal/notify"
	"sluice/internal/op"
	"sluice/internal/store"
)

// strikesForOutage makes a failure count only once a second probe has confirmed it.
const strikesForOutage = 2

// Probed implements [connection.Watcher].
func (s *Service) Probed(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	hour := store.AddToHourParams{ConnectionID: p.Account.ID, Failed: 1}
	record := s.failed
	if p.Failure == nil {
		hour.Answered, hour.Failed, hour.TotalMs, record = 1, 0, p.Took.Milliseconds(), s.answered
	}
	if err := record(ctx, tx, p); err != nil {
		return err
	}
	return tx.AddToHour(ctx, hour)
}

func (s *Service) failed(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	strikes, err := tx.RecordStrike(ctx, p.Account.ID, p.Took, confirmPause*9/10) // The rest allows for two clocks.
	if store.NoRows(err) {
		return nil
	} else if err != nil || strikes < strikesForOutage {
		return err
	}
	if opened, err := tx.OpenOutage(ctx, store.NewID(), p.Account.ID, p.Failure.Error()); opened == 0 {
		return err
	}
	return s.alert(ctx, tx, p.Account, notify.ServerDown, "%s is not answering", p.Failure.Error()+" Agents go on without its tools until it is back.")
}

func (s *Service) answered(ctx context.Context, tx *store.Tx, p connection.Probed) error {
	if err := tx.RecordAnswer(ctx, p.Account.ID); err != nil {
		return err
	}
	ended, err := tx.EndOutage(ctx, p.Account.ID)
	if len(ended) == 0 {
		return err
	}
	return s.alert(ctx, tx, p.Account, notify.ServerRecovered, "%s is answering again",
		fmt.Sprintf("It was down for %s.", ended[0].EndedAt.Sub(ended[0].StartedAt).Round(time.Second)))
}

// alert tells the administrators, and whoever made an agent that binds the connection.
func (s *Service) alert(ctx context.Context, tx *store.Tx, a *connection.Account, kind notify.Kind, title, body string) error {
	uses, err := tx.AgentsUsing(ctx, []uuid.UUID{a.ID}, a.Organization)
	if err != nil {
		return err
	}
	return s.notices.Send(ctx, tx, notify.Notice{
		Kind: kind, Organization: a.Organization, Roles: identity.Administrators(),
		Members: op.Map(uses, func(use store.AgentsUsingRow) uuid.UUID { return use.CreatedBy }),
		Title:   fmt.Sprintf(title, connection.Title(a.Name, a.Label)), Body: body,
		Path: "/mcp-servers/" + a.ID.String() + "/health", ConnectionID: &a.ID,
	})
}
