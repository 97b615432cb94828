package notify

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"

	"sluice/internal/core/flow"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// Kind is what a notice is about.
type Kind = db.NoticeKind

// The kinds.
const (
	ApprovalRequested   Kind = "approval_requested"
	ApprovalReminder    Kind = "approval_reminder"
	ToolsChanged        Kind = "tools_changed"
	CallEnded           Kind = "call_ended"
	ServerDown          Kind = "mcp_server_down"
	ServerRecovered     Kind = "mcp_server_recovered"
	AuthorizationNeeded Kind = "authorization_needed"
	AuthorizerLeft      Kind = "authorizer_left"
	RoutineDisabled     Kind = "routine_disabled"
	RoutineFailed       Kind = "routine_failed"
	WatchReport         Kind = "watch_report"
	PipelineApproval    Kind = "pipeline_approval"
	PipelineLeads       Kind = "pipeline_leads"
	PipelineFailed      Kind = "pipeline_failed"
)

// Kinds lists those that a person can switch off, and that a webhook can take.
func Kinds() []Kind {
	return []Kind{
		ApprovalRequested, ApprovalReminder, CallEnded, ServerDown, ServerRecovered, ToolsChanged, AuthorizationNeeded, AuthorizerLeft,
		RoutineDisabled, RoutineFailed, WatchReport, PipelineApproval, PipelineLeads, PipelineFailed,
	}
}

// Notice is something to tell. Its text may hold names that users and servers wrote, and never a call's arguments.
type Notice struct {
	Kind         Kind
	Organization uuid.UUID
	// The people with one of the Roles are told, and the Members.
	Roles   []string
	Members []uuid.UUID
	// Private keeps it from the organization's webhooks.
	Private bool

	Title, Body i18n.Message
	// Path is the console's page about it.
	Path                 string
	ConnectionID, CallID *uuid.UUID
}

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

// orderingConnection is the connection of a message that says whether that connection works, and otherwise nil. Each recipient
// gets such messages in order, so that the last to arrive is true.
func (m message) orderingConnection() *uuid.UUID {
	if m.Kind == ServerDown || m.Kind == ServerRecovered || m.Kind == AuthorizationNeeded {
		return m.ConnectionID
	}
	return nil
}

// Send tells everyone concerned once, if and when the transaction commits.
func (s *Service) Send(ctx context.Context, tx *store.Tx, n Notice) error {
	people, err := tx.Recipients(ctx, db.RecipientsParams{OrganizationID: n.Organization, Kind: n.Kind, Roles: n.Roles, Members: n.Members})
	if err != nil {
		return err
	}
	title, body := singleLine(n.Title, maxTitle), singleLine(n.Body, maxBody)
	m := message{Kind: n.Kind, Title: title.String(), Body: body.String(), URL: s.publicURL + n.Path, ConnectionID: n.ConnectionID, CallID: n.CallID}
	inApp := db.CreateNotificationsParams{
		ID: store.NewID(), OrganizationID: n.Organization, Kind: n.Kind, Title: title, Body: body, Path: n.Path,
		ConnectionID: n.ConnectionID, CallID: n.CallID,
	}
	var parcels []outgoingMessage
	for _, person := range people {
		if person.InApp {
			inApp.Members = append(inApp.Members, person.ID)
		}
		if person.ByMail && s.mailer != nil {
			mail := outgoingMessage{message: m, member: &person.ID}
			mail.addressTo(person.Email, person.Language, title, body)
			parcels = append(parcels, mail)
		}
	}
	if !n.Private {
		webhooks, err := tx.WebhooksFor(ctx, n.Organization, string(n.Kind))
		if err != nil {
			return err
		}
		for _, id := range webhooks {
			parcels = append(parcels, outgoingMessage{message: m, webhook: &id})
		}
	}
	if err := tx.CreateNotifications(ctx, inApp); err != nil {
		return err
	}
	return s.enqueue(ctx, tx, inApp.ID, n.Organization, parcels...)
}

// Invitation is a link for someone who is not a member yet.
type Invitation struct {
	ID, Organization      uuid.UUID
	OrganizationName, URL string
	Role, By              i18n.Message
	To, Language          string
	ExpiresAt             time.Time
}

// Invite mails an invitation, and reports false where there is no mail server.
func (s *Service) Invite(ctx context.Context, tx *store.Tx, i Invitation) (mailed bool, err error) {
	if s.mailer == nil {
		return false, nil
	}
	title := i18n.New("notify.invitation_title", "Organization", i.OrganizationName)
	body := i18n.New("notify.invitation_body",
		"Caller", i.By, "Organization", i.OrganizationName, "Role", i.Role, "Until", i18n.Moment(i.ExpiresAt))
	mail := outgoingMessage{invitation: &i.ID, message: message{URL: i.URL}}
	mail.addressTo(i.To, i.Language, singleLine(title, maxTitle), singleLine(body, maxBody))
	return true, s.enqueue(ctx, tx, i.ID, i.Organization, mail)
}

// addressTo makes a message a mail to one person, in their language.
func (m *message) addressTo(to, language string, title, body i18n.Message) {
	reader := i18n.Match(language)
	m.To, m.Language = to, language
	m.Title, m.Body = reader.Render(title), reader.Render(body)
}

// The most characters in a notification's English.
const (
	maxTitle = 200
	maxBody  = 1000
)

// singleLine makes a message safe for a header and for a reader's eye: nothing in it breaks the line, hides or turns it around.
func singleLine(said i18n.Message, limit int) i18n.Message {
	visible := func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}
	return said.Edit(func(text string) string { return fmt.Sprintf("%.*s", limit, strings.Map(visible, text)) })
}

// outgoingMessage is a message on its way to a webhook, or else by mail.
type outgoingMessage struct {
	message
	webhook, member, invitation *uuid.UUID
}

func messagePlace(organization, delivery uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: delivery, Field: "deliveries.message"}
}

func (s *Service) enqueue(ctx context.Context, tx *store.Tx, notice, organization uuid.UUID, parcels ...outgoingMessage) error {
	if len(parcels) == 0 {
		return nil
	}
	for _, p := range parcels {
		plain, err := rawjson.Marshal(p.message)
		if err != nil {
			return err
		}
		id := store.NewID()
		if err := tx.CreateDelivery(ctx, db.CreateDeliveryParams{
			ID: id, NoticeID: notice, OrganizationID: organization, WebhookID: p.webhook, UserID: p.member, InvitationID: p.invitation,
			ConnectionID: p.orderingConnection(), Message: s.vault.Seal(messagePlace(organization, id), plain),
		}); err != nil {
			return err
		}
	}
	return tx.WakeAll(ctx, flow.Notify, notice)
}
