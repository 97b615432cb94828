package notify

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
)

// Notification is an entry in a person's inbox in the console.
type Notification struct {
	ID           uuid.UUID    `json:"id"`
	Kind         Kind         `json:"kind"`
	Title        i18n.Message `json:"title"`
	Body         i18n.Message `json:"body"`
	URL          string       `json:"url"`
	ConnectionID *uuid.UUID   `json:"connection_id,omitzero"`
	CallID       *uuid.UUID   `json:"call_id,omitzero"`
	CreatedAt    time.Time    `json:"created_at"`
	ReadAt       *time.Time   `json:"read_at"`
}

// UnreadCount is the output of CountUnread and MarkRead.
type UnreadCount struct {
	Unread int64 `json:"unread"`
}

// ReadUpTo is the input of MarkRead.
type ReadUpTo struct {
	UpTo uuid.UUID `json:"up_to,omitzero" doc:"The newest notification that you have seen. By default, all."`
}

// The operations on a person's inbox. A key may not use them, because it would learn of calls that it may not read.
var (
	List = op.Operation[op.Cursor, op.Log[Notification]]{
		Name:     "list_notifications",
		Route:    "GET /notifications",
		Access:   op.InPerson,
		ReadOnly: true,
		Summary:  "List your notifications in this organization, newest first.",
	}
	CountUnread = op.Operation[op.Nothing, UnreadCount]{
		Name:     "count_unread_notifications",
		Route:    "GET /notifications/count",
		Access:   op.InPerson,
		ReadOnly: true,
		Summary:  "Count your unread notifications.",
	}
	MarkRead = op.Operation[ReadUpTo, UnreadCount]{
		Name:    "mark_notifications_read",
		Route:   "POST /notifications/read",
		Access:  op.InPerson,
		OwnLog:  true,
		Summary: "Mark your notifications as read.",
	}
)

func (s *Service) viewNotification(row db.Notification) Notification {
	return Notification{
		ID:           row.ID,
		Kind:         row.Kind,
		Title:        row.Title,
		Body:         row.Body,
		URL:          s.publicURL + row.Path,
		ConnectionID: row.ConnectionID,
		CallID:       row.CallID,
		CreatedAt:    row.CreatedAt,
		ReadAt:       row.ReadAt,
	}
}

func (s *Service) list(ctx context.Context, r *op.Request, in op.Cursor) (op.Log[Notification], error) {
	rows, err := s.db.ListNotifications(ctx, db.ListNotificationsParams{
		UserID:         r.Actor.UserID,
		OrganizationID: r.Actor.OrganizationID,
		Before:         in.Before(),
		PageSize:       in.Fetch(),
	})
	if err != nil {
		return op.Log[Notification]{}, fmt.Errorf("list the notifications: %w", err)
	}
	return op.NewLog(in, op.Map(rows, s.viewNotification), func(n Notification) uuid.UUID { return n.ID }), nil
}

func (s *Service) countUnread(ctx context.Context, r *op.Request, _ op.Nothing) (UnreadCount, error) {
	unread, err := s.db.CountUnread(ctx, r.Actor.UserID, r.Actor.OrganizationID)
	if err != nil {
		return UnreadCount{}, fmt.Errorf("count the unread notifications: %w", err)
	}
	return UnreadCount{Unread: unread}, nil
}

func (s *Service) markRead(ctx context.Context, r *op.Request, in ReadUpTo) (UnreadCount, error) {
	upTo := cmp.Or(in.UpTo, uuid.Max)
	if err := s.db.MarkRead(ctx, r.Actor.UserID, r.Actor.OrganizationID, upTo); err != nil {
		return UnreadCount{}, fmt.Errorf("mark the notifications as read: %w", err)
	}
	return s.countUnread(ctx, r, op.Nothing{})
}
