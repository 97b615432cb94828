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
		return fault.Invalid("headers", "The token is sent as the Authorization header. Give the token or that header, not both.")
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
		problems.Add("auth_token", "The token itself is missing after \"Bearer\".")
	case len(accessToken) > maxSecretBytes:
		problems.Add("auth_token", "The token is longer than the limit of %d KiB.", maxSecretBytes>>10)
	case strings.ContainsFunc(accessToken, unicode.IsSpace):
		problems.Add("auth_token", "The token has a space or a line break inside it. For a scheme other than Bearer, set Authorization as a custom header.")
	case strings.ContainsFunc(accessToken, func(r rune) bool { return r < '!' || r > '~' }):
		problems.Add("auth_token", "The token has a character that no token has, such as a curly quote or an ellipsis. Copy it again from its source.")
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
			problems.Add("headers", "A header's name is up to 100 letters, digits and hyphens, like X-Api-Key, without a colon.")
		case mcp.Reserved(name):
			problems.Add("headers", "The header %s is Sluice's to set.", name)
		case repeated:
			problems.Add("headers", "The header %s is given twice.", name)
		case value == "":
			problems.Add("headers", "The header %s has no value.", name)
		case len(value) > maxSecretBytes:
			problems.Add("headers", "The value of %s is longer than the limit of %d KiB.", name, maxSecretBytes>>10)
		case !httpguts.ValidHeaderFieldValue(value):
			problems.Add("headers", "The value of %s has a line break or a control character.", name)
		}
		headers[name] = value
	}
	return headers
}
