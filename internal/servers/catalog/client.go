package catalog

import (
	"context"
	"crypto/subtle"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/event"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// The operations on an organization's OAuth clients.
var (
	SaveClient = op.Operation[SaveClientInput, OAuthClient]{
		Name: "save_oauth_client",
		Summary: "Store the OAuth client with which members sign in to a service. " +
			"Replacing one ends the sign-ins made with it.",
		Route:  "PUT /mcp-catalog/{key}/oauth-client",
		Access: op.InPerson,
		Needs:  []op.Permission{op.ConnectionsManage},
	}
	DeleteClient = op.Operation[ByKey, op.Nothing]{
		Name:    "delete_oauth_client",
		Summary: "Delete a service's OAuth client, and end the sign-ins made with it.",
		Route:   "DELETE /mcp-catalog/{key}/oauth-client",
		Status:  http.StatusNoContent,
		Access:  op.InPerson,
		Needs:   []op.Permission{op.ConnectionsManage},
	}
)

// OAuthClient is a stored client without its secret.
type OAuthClient struct {
	ClientID  string    `json:"client_id"`
	HasSecret bool      `json:"has_secret"`
	URL       string    `json:"url" doc:"The one server that the client is used for."`
	Issuer    string    `json:"issuer" doc:"The one authorization server that it is sent to. Empty until its first use."`
	CreatedAt time.Time `json:"created_at"`
}

// SaveClientInput is a client that was registered at the provider by hand.
type SaveClientInput struct {
	Key          string `json:"key" path:"key"`
	ClientID     string `json:"client_id" maxLength:"2048"`
	ClientSecret string `json:"client_secret,omitzero" maxLength:"4096" doc:"Leave out for a public client."`
	URL          string `json:"url,omitzero" maxLength:"2048" doc:"The server's address, for a self-hosted service."`
}

// StoredClient is a client with its secret. It may be used only for ServerURL, and sent only to the issuer that
// PinIssuer returns.
type StoredClient struct {
	// Ref is the row's id, which changes when the client is replaced.
	Ref uuid.UUID
	// ID is the client's id at the provider.
	ID        string
	Secret    string
	ServerURL string
	Issuer    string
}

func (s *Service) viewClient(row db.OauthClient) OAuthClient {
	return OAuthClient{
		ClientID:  row.ClientID,
		HasSecret: row.ClientSecret != nil,
		URL:       s.clientURL(row),
		Issuer:    row.Issuer,
		CreatedAt: row.CreatedAt,
	}
}

// Client returns the organization's client for a service, or nil if it has stored none.
func (s *Service) Client(ctx context.Context, q *db.Queries, organization uuid.UUID, key string) (*StoredClient, error) {
	row, err := q.OAuthClientByKey(ctx, organization, key)
	if store.NoRows(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("read the service's OAuth client: %w", err)
	}
	secret, err := s.openSecret(row)
	if err != nil {
		return nil, fmt.Errorf("opening the secret of the OAuth client for %s: %w", key, err)
	}
	return &StoredClient{
		Ref:       row.ID,
		ID:        row.ClientID,
		Secret:    string(secret),
		ServerURL: s.clientURL(row),
		Issuer:    row.Issuer,
	}, nil
}

// PinIssuer ties a client to the first issuer that it is used with, and returns the issuer that it is tied to. If the
// server later names another issuer, the client must not be sent there. PinIssuer refuses with fault.NotFound once the
// client is replaced or deleted.
func (s *Service) PinIssuer(ctx context.Context, ref uuid.UUID, issuer string) (string, error) {
	pinned, err := s.db.PinOAuthClientIssuer(ctx, issuer, ref)
	if err != nil {
		return "", store.OrMissing(err, "OAuth client")
	}
	return pinned, nil
}

// ClientRemoved is published in the transaction that deletes or replaces an organization's OAuth client, while its row
// still exists. A subscriber's error undoes the change.
type ClientRemoved struct {
	ID uuid.UUID
	By op.Actor
}

func (s *Service) saveClient(ctx context.Context, r *op.Request, in SaveClientInput) (OAuthClient, error) {
	var problems fault.Fields
	in.ClientID = cleanRequired(&problems, "client_id", in.ClientID)
	in.ClientSecret = cleanLine(&problems, "client_secret", in.ClientSecret)
	if in.URL != "" {
		in.URL = s.cleanURL(ctx, &problems, in.URL)
	}
	if err := problems.Err(); err != nil {
		return OAuthClient{}, err
	}
	var saved OAuthClient
	err := commitLocked(ctx, r, func(tx *store.Tx) error {
		entry, err := s.Lookup(ctx, tx.Queries, r.Actor.OrganizationID, in.Key)
		if err != nil {
			return err
		}
		in.URL, err = serverURL(entry, in.URL)
		if err != nil {
			return err
		}
		row, err := s.replaceClient(ctx, tx, r.Actor, in)
		// A refusal is audited too, so the subject is named before the error is returned.
		r.About(row.ID, "%s", in.Key)
		if err != nil {
			return err
		}
		saved = s.viewClient(row)
		return nil
	})
	return saved, err
}

// serverURL returns the URL of the server that a client is being saved for. Only an entry without a fixed address
// accepts a URL other than its own.
func serverURL(entry Entry, given string) (string, error) {
	address := entry.ResolveURL(given)
	if address == "" || Placeholder.MatchString(address) {
		return "", fault.Invalid("url", "catalog.no_one_address", "Name", entry.Name)
	}
	hasFixedAddress := !entry.SelfHosted && !Placeholder.MatchString(entry.URL)
	if hasFixedAddress && address != entry.URL {
		return "", fault.Invalid("url", "catalog.has_address", "Name", entry.Name)
	}
	if err := refuseMasked(address); err != nil {
		return "", err
	}
	return address, nil
}

// replaceClient stores a service's client in place of any that it has. A client that is saved again unchanged is kept,
// so that submitting a form twice signs nobody out. If the old client cannot be removed, it is returned with the error.
func (s *Service) replaceClient(
	ctx context.Context, tx *store.Tx, by op.Actor, in SaveClientInput,
) (db.OauthClient, error) {
	old, err := tx.LockOAuthClient(ctx, by.OrganizationID, in.Key)
	if store.NoRows(err) {
		return s.createClient(ctx, tx, by.OrganizationID, in)
	}
	if err != nil {
		return db.OauthClient{}, fmt.Errorf("lock the service's OAuth client: %w", err)
	}
	if s.sameClient(old, in) {
		return old, nil
	}
	if err := s.removeClient(ctx, tx, by, old.ID); err != nil {
		return old, err
	}
	return s.createClient(ctx, tx, by.OrganizationID, in)
}

// createClient stores a new client, with its server's URL and its secret sealed.
func (s *Service) createClient(
	ctx context.Context, tx *store.Tx, organization uuid.UUID, in SaveClientInput,
) (db.OauthClient, error) {
	client := db.CreateOAuthClientParams{
		ID:             store.NewID(),
		OrganizationID: organization,
		CatalogKey:     in.Key,
		ClientID:       in.ClientID,
	}
	client.SealedServerURL = s.secrets.Seal(clientURLPlace(organization, client.ID), []byte(in.URL))
	if in.ClientSecret != "" {
		client.ClientSecret = s.secrets.Seal(secretPlace(organization, client.ID), []byte(in.ClientSecret))
	}
	tx.ChangesAuthority(organization)
	return tx.CreateOAuthClient(ctx, client)
}

// sameClient reports whether the input would change nothing. It is false if the stored secret cannot be opened, so that
// saving the client again repairs it.
func (s *Service) sameClient(row db.OauthClient, in SaveClientInput) bool {
	secret, err := s.openSecret(row)
	if err != nil {
		return false
	}
	sameSecret := subtle.ConstantTimeCompare(secret, []byte(in.ClientSecret)) == 1
	return sameSecret && row.ClientID == in.ClientID && s.clientURL(row) == in.URL
}

func (s *Service) deleteClient(ctx context.Context, r *op.Request, in ByKey) (op.Nothing, error) {
	return op.Nothing{}, commitLocked(ctx, r, func(tx *store.Tx) error {
		row, err := tx.LockOAuthClient(ctx, r.Actor.OrganizationID, in.Key)
		if err != nil {
			return store.OrMissing(err, "OAuth client")
		}
		r.About(row.ID, "%s", in.Key)
		return s.removeClient(ctx, tx, r.Actor, row.ID)
	})
}

// removeClient publishes ClientRemoved, and then deletes the client. The caller must have locked the row, so that no
// new token comes to refer to the client after the subscribers have looked.
func (s *Service) removeClient(ctx context.Context, tx *store.Tx, by op.Actor, id uuid.UUID) error {
	if err := event.Publish(ctx, s.events, tx, ClientRemoved{ID: id, By: by}); err != nil {
		return err
	}
	tx.ChangesAuthority(by.OrganizationID)
	return tx.DeleteOAuthClient(ctx, id)
}

func (s *Service) openSecret(row db.OauthClient) ([]byte, error) {
	if row.ClientSecret == nil {
		return nil, nil
	}
	return s.secrets.Open(secretPlace(row.OrganizationID, row.ID), row.ClientSecret)
}

func secretPlace(organization, client uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: client, Field: "oauth_clients.client_secret"}
}
