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

func bearerParams(header string) map[string]string {
	params := map[string]string{}
	inBearer := false
	for _, part := range challengePart.FindAllStringSubmatch(header, 100) {
		name, isScheme := strings.ToLower(part[1]), part[2] == ""
		switch {
		case isScheme && len(params) > 0:
			return params
		case isScheme:
			inBearer = name == "bearer"
		case inBearer:
			params[name] = cmp.Or(params[name], quotedPair.ReplaceAllString(part[3], "$1"), part[4])
		}
	}
	return params
}

// requestChallenge sends the server what it would refuse from a stranger, and returns its challenge, if it makes one.
func (c requester) requestChallenge(ctx context.Context, serverURL string) (Challenge, error) {
	// Unlike initialize, this leaves no session behind, and it is refused by servers that let anyone initialize.
	listTools := request{
		target: "server", method: http.MethodPost, url: serverURL, headersOnly: true,
		header: http.Header{"Accept": {"application/json, text/event-stream"}, "Content-Type": {"application/json"}},
		body:   `{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{}}`,
	}
	openStream := request{
		target: "server", method: http.MethodGet, url: serverURL, headersOnly: true,
		header: http.Header{"Accept": {"text/event-stream"}},
	}
	for _, req := range []request{listTools, openStream} {
		r, err := c.send(ctx, req)
		switch {
		case err != nil:
			return Challenge{}, err
		case r.ok(), r.status == http.StatusUnauthorized, r.header.Get("WWW-Authenticate") != "":
			return ParseChallenge(r.header.Values("WWW-Authenticate")), nil
		case r.busy() && r.status != http.StatusInternalServerError: // how some servers meet a request without a session
			return Challenge{}, c.unavailable(r)
		}
	}
	return Challenge{}, nil
}
