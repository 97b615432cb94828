package notify

import (
	"context"
	"fmt"
	"slices"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// The channels that a person chooses among.
const (
	channelInApp db.NoticeChannel = "in_app"
	channelEmail db.NoticeChannel = "email"
)

// Preference is how a person wants to hear of one kind.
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
		Name: "get_notification_settings", Route: "GET /me/notification-settings", Access: op.InPerson, ReadOnly: true,
		Summary: "Read which notifications you get, and how.",
	}
	SaveSettings = op.Operation[Preferences, NotificationSettings]{
		Name: "save_notification_settings", Route: "PATCH /me/notification-settings", Access: op.InPerson,
		Summary: "Switch kinds of notification on or off, for each channel.",
	}
)

func (s *Service) getSettings(ctx context.Context, r *op.Request, _ op.Nothing) (out NotificationSettings, err error) {
	mutes, err := s.db.Mutes(ctx, r.Actor.UserID)
	if err != nil {
		return out, err
	}
	out.Kinds = op.Map(Kinds(), func(kind Kind) Preference {
		on := func(channel db.NoticeChannel) *bool {
			return new(!slices.Contains(mutes, db.Mute{UserID: r.Actor.UserID, Kind: kind, Channel: channel}))
		}
		return Preference{Kind: kind, InApp: on(channelInApp), Email: on(channelEmail)}
	})
	hooks, err := s.db.Webhooks(ctx, r.Actor.OrganizationID)
	out.HasMail, out.HasWebhooks = s.mailer != nil, slices.ContainsFunc(hooks, func(hook db.Webhook) bool { return len(hook.Kinds) > 0 })
	return out, err
}

func (s *Service) saveSettings(ctx context.Context, r *op.Request, in Preferences) (NotificationSettings, error) {
	err := r.Commit(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "mutes of "+r.Actor.UserID.String()); err != nil {
			return err
		}
		for i, p := range in.Kinds {
			if !slices.Contains(Kinds(), p.Kind) {
				return fault.InvalidFrom(fmt.Sprintf("kinds[%d].kind", i), i18n.Verbatimf("The kinds are %v.", Kinds()))
			}
			for channel, on := range map[db.NoticeChannel]*bool{channelInApp: p.InApp, channelEmail: p.Email} {
				if on == nil {
					continue
				}
				change := tx.Mute
				if *on {
					change = tx.Unmute
				}
				if err := change(ctx, r.Actor.UserID, p.Kind, channel); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return NotificationSettings{}, err
	}
	return s.getSettings(ctx, r, op.Nothing{})
}
