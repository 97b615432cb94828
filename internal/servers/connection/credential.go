package connection

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/servers/token"
)

// AuthType is how a connection proves itself to its server.
type AuthType = db.AuthType

// The kinds of credential. A bearer token and a sign-in may come with custom headers too.
const (
	AuthNone    AuthType = "none"
	AuthBearer  AuthType = "bearer"
	AuthHeaders AuthType = "headers"
	AuthOAuth   AuthType = "oauth"
)

const maxSecretBytes = 16 << 10

// credential is what is sealed. Its JSON is a stored format.
type credential struct {
	Token   string            `json:"token,omitzero"`
	Headers map[string]string `json:"headers,omitzero"`
	// Client was made by hand for a first sign-in that has not landed. From then on it is the grant's.
	Client oauth.Client `json:"client,omitzero"`
}

func (c credential) authType() AuthType {
	switch {
	case c.Token != "":
		return AuthBearer
	case len(c.Headers) > 0:
		return AuthHeaders
	}
	return AuthNone
}

func (c credential) equal(other credential) bool {
	return c.Token == other.Token && maps.Equal(c.Headers, other.Headers)
}

func (c credential) header() http.Header {
	header := http.Header{}
	for name, value := range c.Headers {
		header.Set(name, value)
	}
	if c.Token != "" {
		header.Set("Authorization", "Bearer "+c.Token)
	}
	return header
}

func credentialPlace(row *db.Connection) vault.Place {
	return vault.Place{Owner: token.Owner(row.OrganizationID, row.OwnerID), Row: row.ID, Field: "connections.credential"}
}

// sealInto makes c the row's credential. If the connection signs in, its token is its grant's, and c has only headers.
func (s *Service) sealInto(row *db.Connection, c credential, signsIn bool) error {
	if _, both := c.Headers["Authorization"]; both && (c.Token != "" || signsIn) {
		return fault.Invalid("headers", "connection.token_and_header")
	}
	row.AuthType, row.Credential = c.authType(), nil
	if signsIn {
		row.AuthType = AuthOAuth
	}
	row.HeaderNames = append([]string{}, slices.Sorted(maps.Keys(c.Headers))...)
	if c.authType() == AuthNone && c.Client.ID == "" {
		return nil
	}
	plain, err := rawjson.Marshal(c)
	row.Credential = s.vault.Seal(credentialPlace(row), plain)
	return err
}

func (s *Service) open(row *db.Connection) (credential, error) {
	var c credential
	if row.Credential == nil {
		return c, nil
	}
	plain, err := s.vault.Open(credentialPlace(row), row.Credential)
	if err != nil {
		return c, fmt.Errorf("open the credential of connection %s: %w", row.ID, err)
	}
	return c, rawjson.Unmarshal(plain, &c)
}

func readToken(pasted string, problems *fault.Fields) string {
	accessToken := op.TrimPasted(pasted)
	if words := strings.Fields(accessToken); len(words) == 2 && strings.EqualFold(words[0], "Bearer") {
		accessToken = words[1]
	}
	switch {
	case strings.EqualFold(accessToken, "Bearer"):
		problems.Add("auth_token", "connection.token_missing")
	case len(accessToken) > maxSecretBytes:
		problems.Add("auth_token", "connection.token_too_long", "Limit", maxSecretBytes>>10)
	case strings.ContainsFunc(accessToken, unicode.IsSpace):
		problems.Add("auth_token", "connection.token_has_space")
	case strings.ContainsFunc(accessToken, func(r rune) bool { return r < '!' || r > '~' }):
		problems.Add("auth_token", "connection.token_has_odd_character")
	}
	return accessToken
}

func readHeaders(given map[string]string, problems *fault.Fields) map[string]string {
	headers := map[string]string{}
	for _, typed := range slices.Sorted(maps.Keys(given)) {
		name, value := http.CanonicalHeaderKey(op.TrimPasted(typed)), op.TrimPasted(given[typed])
		_, repeated := headers[name]
		switch {
		case !httpguts.ValidHeaderFieldName(name) || len(name) > 100:
			// Not quoted: a whole "Name: secret" line may have been pasted as the name.
			problems.Add("headers", "connection.header_name_malformed")
		case mcp.Reserved(name):
			problems.Add("headers", "connection.header_reserved", "Name", name)
		case repeated:
			problems.Add("headers", "connection.header_twice", "Name", name)
		case value == "":
			problems.Add("headers", "connection.header_empty", "Name", name)
		case len(value) > maxSecretBytes:
			problems.Add("headers", "connection.header_too_long", "Name", name, "Limit", maxSecretBytes>>10)
		case !httpguts.ValidHeaderFieldValue(value):
			problems.Add("headers", "connection.header_has_controls", "Name", name)
		}
		headers[name] = value
	}
	return headers
}
