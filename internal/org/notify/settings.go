package notify

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// The channels that a person chooses among.
const (
	channelInApp db.NoticeChannel = "in_app"
	channelEmail db.NoticeChannel = "email"
)

// Preference says on which channels a person wants notices of one kind.
type Preference struct {
	Kind  Kind  `json:"kind"`
	InApp *bool `json:"in_app,omitzero"`
	Email *bool `json:"email,omitzero"`
}

// Preferences is the input of SaveSettings. A kind or a channel that is left out stays as it is.
type Preferences struct {
	Kinds []Preference `json:"kinds" maxItems:"50"`
}

// NotificationSettings are a person's preferences, and the ways in which a notice can leave the console.
type NotificationSettings struct {
	Preferences
	HasMail     bool `json:"has_mail" doc:"Whether the deployment has a mail server."`
	HasWebhooks bool `json:"has_webhooks" doc:"Whether the organization has a webhook that takes anything."`
}

// The operations on a person's preferences, which hold in all of their organizations.
var (
	GetSettings = op.Operation[op.Nothing, NotificationSettings]{
		Name:     "get_notification_settings",
		Route:    "GET /me/notification-settings",
		Access:   op.InPerson,
		ReadOnly: true,
		Summary:  "Read which notifications you get, and how.",
	}
	SaveSettings = op.Operation[Preferences, NotificationSettings]{
		Name:    "save_notification_settings",
		Route:   "PATCH /me/notification-settings",
		Access:  op.InPerson,
		Summary: "Switch kinds of notification on or off, for each channel.",
	}
)

func (s *Service) getSettings(ctx context.Context, r *op.Request, _ op.Nothing) (NotificationSettings, error) {
	mutes, err := s.db.Mutes(ctx, r.Actor.UserID)
	if err != nil {
		return NotificationSettings{}, fmt.Errorf("read the notification preferences: %w", err)
	}
	isOn := func(kind Kind, channel db.NoticeChannel) bool {
		return !slices.Contains(mutes, db.Mute{UserID: r.Actor.UserID, Kind: kind, Channel: channel})
	}
	preferences := op.Map(Kinds(), func(kind Kind) Preference {
		return Preference{Kind: kind, InApp: new(isOn(kind, channelInApp)), Email: new(isOn(kind, channelEmail))}
	})
	hooks, err := s.db.Webhooks(ctx, r.Actor.OrganizationID)
	if err != nil {
		return NotificationSettings{}, fmt.Errorf("list the webhooks: %w", err)
	}
	return NotificationSettings{
		Preferences: Preferences{Kinds: preferences},
		HasMail:     s.mailer != nil,
		HasWebhooks: slices.ContainsFunc(hooks, func(hook db.Webhook) bool { return len(hook.Kinds) > 0 }),
	}, nil
}

func (s *Service) saveSettings(ctx context.Context, r *op.Request, in Preferences) (NotificationSettings, error) {
	user := r.Actor.UserID
	err := r.Commit(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "mutes of "+user.String()); err != nil {
			return fmt.Errorf("lock the notification preferences: %w", err)
		}
		for i, preference := range in.Kinds {
			if !slices.Contains(Kinds(), preference.Kind) {
				return unknownKind(fmt.Sprintf("kinds[%d].kind", i))
			}
			if err := switchChannel(ctx, tx, user, preference.Kind, channelInApp, preference.InApp); err != nil {
				return fmt.Errorf("switch the console's notifications: %w", err)
			}
			if err := switchChannel(ctx, tx, user, preference.Kind, channelEmail, preference.Email); err != nil {
				return fmt.Errorf("switch the mailed notifications: %w", err)
			}
		}
		return nil
	})
	if err != nil {
		return NotificationSettings{}, err
	}
	return s.getSettings(ctx, r, op.Nothing{})
}

// switchChannel switches a channel on or off for one kind of notice. If on is nil, the channel stays as it is.
func switchChannel(ctx context.Context, tx *store.Tx, user uuid.UUID, kind Kind, channel db.NoticeChannel, on *bool) error {
	if on == nil {
		return nil
	}
	if *on {
		return tx.Unmute(ctx, user, kind, channel)
	}
	return tx.Mute(ctx, user, kind, channel)
}
