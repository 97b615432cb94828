package notify

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// message is what a delivery sends. Its JSON is a stored format.
type message struct {
	// To and Language are empty for a webhook. A mail's text is in its Language, and a webhook's in English.
	To           string     `json:"to,omitzero"`
	Language     string     `json:"language,omitzero"`
	Kind         Kind       `json:"kind,omitzero"`
	Title        string     `json:"title"`
	Body         string     `json:"body"`
	URL          string     `json:"url"`
	ConnectionID *uuid.UUID `json:"connection_id,omitzero"`
	CallID       *uuid.UUID `json:"call_id,omitzero"`
}

// orderingConnection returns the connection of a message that says whether that connection works, and nil for any other
// message. Each recipient gets the messages about one connection in order, so that the last to arrive is the current
// state.
func (m *message) orderingConnection() *uuid.UUID {
	if m.Kind == ServerDown || m.Kind == ServerRecovered || m.Kind == AuthorizationNeeded {
		return m.ConnectionID
	}
	return nil
}

// addressTo turns a message into a mail to one person, with its text in their language.
func (m *message) addressTo(email, language string, title, body i18n.Message) {
	reader := i18n.Match(language)
	m.To = email
	m.Language = language
	m.Title = reader.Render(title)
	m.Body = reader.Render(body)
}

// outgoingMessage is a message with its recipient. Exactly one of the three ids is set.
type outgoingMessage struct {
	message
	webhook    *uuid.UUID
	member     *uuid.UUID
	invitation *uuid.UUID
}

func messagePlace(organization, delivery uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: delivery, Field: "deliveries.message"}
}

// enqueue stores a sealed delivery for each message, and starts its workflow. A notice that only appears in the console
// has no message, and so costs Temporal nothing.
func (s *Service) enqueue(ctx context.Context, tx *store.Tx, organization uuid.UUID, messages ...outgoingMessage) error {
	for _, outgoing := range messages {
		plaintext, err := rawjson.Marshal(outgoing.message)
		if err != nil {
			return fmt.Errorf("encode the message: %w", err)
		}
		id := store.NewID()
		err = tx.CreateDelivery(ctx, db.CreateDeliveryParams{
			ID:             id,
			OrganizationID: organization,
			WebhookID:      outgoing.webhook,
			UserID:         outgoing.member,
			InvitationID:   outgoing.invitation,
			ConnectionID:   outgoing.orderingConnection(),
			Message:        s.vault.Seal(messagePlace(organization, id), plaintext),
		})
		if err != nil {
			return fmt.Errorf("store the delivery: %w", err)
		}
		if err := tx.Start(ctx, flow.Notify, id); err != nil {
			return fmt.Errorf("start the delivery: %w", err)
		}
	}
	return nil
}

// openMessage unseals the message that enqueue stored in a delivery.
func (s *Service) openMessage(delivery *db.Delivery) (message, error) {
	plaintext, err := s.vault.Open(messagePlace(delivery.OrganizationID, delivery.ID), delivery.Message)
	if err != nil {
		return message{}, fmt.Errorf("unseal the message: %w", err)
	}
	var content message
	if err := rawjson.Unmarshal(plaintext, &content); err != nil {
		return message{}, fmt.Errorf("decode the message: %w", err)
	}
	return content, nil
}
