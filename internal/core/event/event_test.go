package event_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"

	"sluice/internal/core/event"
	"sluice/internal/core/store"
	"sluice/internal/testkit"
)

// These have the same fields, so that only their types tell them apart.
type (
	joined struct{ name string }
	left   struct{ name string }
)

func TestAnEventReachesTheSubscribersOfItsTypeInOrder(t *testing.T) {
	var heard []string
	hear := func(what string) error { //nolint:unparam // A subscriber returns an error.
		heard = append(heard, what)
		return nil
	}
	var bus event.Bus
	bus.Subscribe(
		event.On(func(_ context.Context, _ *store.Tx, e left) error { return hear("first: " + e.name) }),
		event.On(func(context.Context, *store.Tx, joined) error { return hear("another type") }),
		event.OnAnnouncement(func(e left) { _ = hear("announced: " + e.name) }),
	)
	bus.Subscribe(event.On(func(_ context.Context, _ *store.Tx, e left) error { return hear("second: " + e.name) }))

	if err := event.Publish(t.Context(), &bus, nil, left{name: "Ada"}); err != nil {
		t.Fatal(err)
	}
	event.Announce(&bus, left{name: "Bob"})
	event.Announce(&bus, joined{name: "Eve"})

	if want := []string{"first: Ada", "second: Ada", "announced: Bob"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func TestSubscribersCommitWithThePublisherOrNotAtAll(t *testing.T) {
	ctx := t.Context()
	database, err := store.Open(ctx, testkit.MigratedDatabase(t), slog.New(slog.NewTextHandler(t.Output(), nil)))
	if err != nil {
		t.Fatal(err)
	}
	defer database.Close()
	errRefused := errors.New("refused")
	var reachedLast []string
	var bus event.Bus
	bus.Subscribe(
		event.On(func(ctx context.Context, tx *store.Tx, e left) error {
			return tx.AddToOutbox(ctx, "Farewell", e.name, "")
		}),
		event.On(func(_ context.Context, _ *store.Tx, e left) error {
			if e.name == "Bob" {
				return errRefused
			}
			return nil
		}),
		event.On(func(_ context.Context, _ *store.Tx, e left) error {
			reachedLast = append(reachedLast, e.name)
			return nil
		}),
	)
	publish := func(name string) error {
		return database.Transact(ctx, func(tx *store.Tx) error { return event.Publish(ctx, &bus, tx, left{name: name}) })
	}

	if err := publish("Ada"); err != nil {
		t.Fatal(err)
	}
	if err := publish("Bob"); !errors.Is(err, errRefused) {
		t.Errorf("the publisher got %v, want the subscriber's error", err)
	}

	stored, err := database.ClaimOutbox(ctx, 10)
	if err != nil {
		t.Fatal(err)
	}
	if len(stored) != 1 || stored[0].Subject != "Ada" {
		t.Errorf("stored %+v, want only the message about Ada", stored)
	}
	if !slices.Equal(reachedLast, []string{"Ada"}) {
		t.Errorf("the last subscriber heard of %q, want only Ada", reachedLast)
	}
}
