package oauthserver

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"sluice/internal/core/i18n"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const maxRedirectURIs = 20

// Metadata is the part of a client's description of itself that Sluice reads.
type Metadata struct {
	ClientID     string   `json:"client_id"`
	Name         string   `json:"client_name"`
	RedirectURIs []string `json:"redirect_uris"`
	GrantTypes   []string `json:"grant_types"`
	AuthMethod   string   `json:"token_endpoint_auth_method"`
	AuthMethods  []string `json:"token_endpoint_auth_methods_supported,omitzero"`
}

// Registration is a client as it was registered.
type Registration struct {
	Metadata
	IssuedAt      int64    `json:"client_id_issued_at"`
	ResponseTypes []string `json:"response_types"`
}

// GrantTypes are those that the token endpoint takes.
func GrantTypes() []string { return []string{"authorization_code", "refresh_token"} }

// RegisterClient registers anyone. Every client is public, whatever it asks for: a secret that a stranger can have for
// the asking proves nothing.
func (s *Service) RegisterClient(ctx context.Context, m Metadata) (Registration, error) {
	client, refusal := m.toClient(store.NewID().String())
	if refusal != nil {
		return Registration{}, refusal
	}
	return Registration{
		Metadata: Metadata{ClientID: client.ID, Name: client.Name, RedirectURIs: client.RedirectURIs, GrantTypes: GrantTypes(), AuthMethod: "none"},
		IssuedAt: time.Now().Unix(), ResponseTypes: []string{"code"},
	}, s.saveClient(ctx, client, unusedClientLifetime)
}

func (m Metadata) toClient(id string) (db.MCPClient, *Error) {
	if len(m.GrantTypes) > 0 && !slices.Contains(m.GrantTypes, "authorization_code") {
		return db.MCPClient{}, Refuse(InvalidClientMetadata, "The client must use the grant authorization_code. A program without a person takes an API key.")
	}
	if len(m.RedirectURIs) == 0 || len(m.RedirectURIs) > maxRedirectURIs {
		return db.MCPClient{}, Refuse(InvalidRedirectURI, "The client must list 1 to %d redirect_uris.", maxRedirectURIs)
	}
	for i, uri := range m.RedirectURIs {
		if _, ok := parseRedirect(uri); !ok {
			return db.MCPClient{}, Refuse(InvalidRedirectURI, "redirect_uris[%d] must use HTTPS, HTTP on loopback or the application's own scheme, "+
				"in at most %d characters of ASCII, with no user name and no fragment.", i, maxURLLength)
		}
	}
	return db.MCPClient{ID: id, Name: cmp.Or(cleanClientName(m.Name), "Unnamed client"), RedirectURIs: m.RedirectURIs}, nil
}

// cleanClientName makes a stranger's text fit for one line of an approval card or the audit log.
func cleanClientName(name string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(name, ""), func(c rune) bool { return c == ' ' || !unicode.IsPrint(c) })
	return fmt.Sprintf("%.100s", strings.Join(words, " "))
}

func (s *Service) saveClient(ctx context.Context, client db.MCPClient, lifetime time.Duration) error {
	return s.DB.SaveMCPClient(ctx, db.SaveMCPClientParams{ID: client.ID, Name: client.Name, RedirectURIs: client.RedirectURIs, Lifetime: lifetime})
}

// findClient finds a registered client, or the document of one whose id is a URL.
func (s *Service) findClient(ctx context.Context, id string) (db.MCPClient, error) {
	client, err := s.DB.MCPClient(ctx, id)
	switch {
	case !store.NoRows(err):
		return client, err
	case isDocumentID(id):
		return s.fetchClient(ctx, id)
	}
	return client, unknownClient()
}

func unknownClient() error {
	return &Error{Code: InvalidClient, Description: i18n.New("oauthserver.unknown_client")}
}
