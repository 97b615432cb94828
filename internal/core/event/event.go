// Package event lets a feature tell others what has happened without knowing them, since imports run only downward.
//
// An event is a struct type that its publisher declares. Subscribers run inside the publisher's transaction, one after
// another, so a change and its consequences commit together or not at all.
package event

import (
	"context"

	"sluice/internal/core/store"
)

// Bus delivers events. Its zero value has no subscribers.
type Bus struct{ subscriptions []Subscription }

// Subscription is a function that wants the events of one type. On and OnAnnouncement make them.
type Subscription interface{ isSubscription() }

type (
	handler[E any]  func(context.Context, *store.Tx, E) error
	listener[E any] func(E)
)

func (handler[E]) isSubscription()  {}
func (listener[E]) isSubscription() {}

// On subscribes a function to the events of type E that are published. An error undoes the publisher's transaction.
func On[E any](handle func(context.Context, *store.Tx, E) error) Subscription {
	return handler[E](handle)
}

// OnAnnouncement subscribes a function to the events of type E that are announced. The function must not block.
func OnAnnouncement[E any](listen func(E)) Subscription { return listener[E](listen) }

// Subscribe adds subscriptions after those that the bus has. Call it before the first event, since it takes no lock.
func (b *Bus) Subscribe(subscriptions ...Subscription) {
	b.subscriptions = append(b.subscriptions, subscriptions...)
}

// Publish delivers an event inside a transaction, in the order of subscription. It stops at the first error.
func Publish[E any](ctx context.Context, bus *Bus, tx *store.Tx, event E) error {
	for _, subscription := range bus.subscriptions {
		handle, wanted := subscription.(handler[E])
		if !wanted {
			continue
		}
		if err := handle(ctx, tx, event); err != nil {
			return err
		}
	}
	return nil
}

// Announce delivers an event that belongs to no transaction. Use it only for a hint whose loss does no harm.
func Announce[E any](bus *Bus, event E) {
	for _, subscription := range bus.subscriptions {
		if listen, wanted := subscription.(listener[E]); wanted {
			listen(event)
		}
	}
}
