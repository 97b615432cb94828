package oauth

import (
	"cmp"
	"context"
	"net/http"
	"regexp"
	"strings"
)

const maxHintLength = 2048

// Challenge is what a server says about signing in when it refuses a request.
type Challenge struct {
	// Error is a code such as insufficient_scope.
	Error string `json:"error,omitempty"`
	// ResourceMetadata is the address of the server's metadata, not yet checked.
	ResourceMetadata string   `json:"resource_metadata,omitempty"`
	Scopes           []string `json:"scopes,omitempty"`
}

var (
	// A part is a scheme, or a parameter with a quoted or a bare value. Servers leave out commas, and quotes around URLs.
	challengePart = regexp.MustCompile(`([^\s,="]+)(\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?`)
	quotedPair    = regexp.MustCompile(`\\(.)`)
	plainCode     = regexp.MustCompile(`^[a-z_]{1,64}$`)
)

// ParseChallenge reads the first Bearer challenge among the values of a WWW-Authenticate header.
func ParseChallenge(wwwAuthenticate []string) Challenge {
	params := bearerParams(strings.Join(wwwAuthenticate, ","))
	challenge := Challenge{Error: plainCode.FindString(params["error"]), Scopes: UnionScopes([]string{params["scope"]})}
	if hint := params["resource_metadata"]; len(hint) <= maxHintLength {
		challenge.ResourceMetadata = hint
	}
	return challenge
}

// bearerParams returns the parameters of the first Bearer challenge that has any. If one is repeated, the first counts.
func bearerParams(header string) map[string]string {
	const maxParts = 100
	params := map[string]string{}
	inBearer := false
	for _, part := range challengePart.FindAllStringSubmatch(header, maxParts) {
		name := strings.ToLower(part[1])
		isScheme := part[2] == ""
		switch {
		case isScheme && len(params) > 0:
			return params
		case isScheme:
			inBearer = name == "bearer"
		case inBearer:
			quoted := quotedPair.ReplaceAllString(part[3], "$1")
			bare := part[4]
			params[name] = cmp.Or(params[name], quoted, bare)
		}
	}
	return params
}

// requestChallenge sends the server requests without a credential, and returns its challenge, if it makes one.
func (c requester) requestChallenge(ctx context.Context, serverURL string) (Challenge, error) {
	// Unlike initialize, this leaves no session behind, and it is refused by servers that let anyone initialize.
	listTools := request{
		target:      "server",
		method:      http.MethodPost,
		url:         serverURL,
		header:      http.Header{"Accept": {"application/json, text/event-stream"}, "Content-Type": {"application/json"}},
		body:        `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{}}`,
		headersOnly: true,
	}
	openStream := request{
		target:      "server",
		method:      http.MethodGet,
		url:         serverURL,
		header:      http.Header{"Accept": {"text/event-stream"}},
		headersOnly: true,
	}
	for _, req := range []request{listTools, openStream} {
		r, err := c.send(ctx, req)
		if err != nil {
			return Challenge{}, err
		}
		if r.ok() || r.status == http.StatusUnauthorized || r.header.Get("WWW-Authenticate") != "" {
			return ParseChallenge(r.header.Values("WWW-Authenticate")), nil
		}
		// Some servers answer a request without a session with a 500.
		if r.busy() && r.status != http.StatusInternalServerError {
			return Challenge{}, c.unavailable(r)
		}
	}
	return Challenge{}, nil
}
