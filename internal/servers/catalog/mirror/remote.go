package mirror

import (
	"bytes"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/client/mcp"
	"sluice/internal/core/i18n"
	"sluice/internal/servers/catalog"
)

// These limits bound what one listing can make the catalog store, and how much it can make a form ask for.
const (
	maxRemoteBytes = 16 << 10
	maxURLBytes    = 2048
	maxHeaders     = 20
)

// The transports that the registry knows for a remote.
const (
	streamableHTTP = "streamable-http"
	sse            = "sse"
)

var headerName = regexp.MustCompile(`^[\w.-]{1,100}$`)

// chooseRemote returns the first remote on HTTPS, and prefers streamable HTTP to SSE. If there is none, it returns the
// problem of the first remote that could not be read.
func chooseRemote(remotes []json.RawMessage) (*catalog.Remote, i18n.Message) {
	var best *catalog.Remote
	var firstProblem i18n.Message
	for _, raw := range remotes {
		remote, problem := readRemote(raw)
		if firstProblem.IsZero() {
			firstProblem = problem
		}
		if remote == nil {
			continue
		}
		if best == nil || (best.Type == sse && remote.Type != sse) {
			best = remote
		}
	}
	if best == nil && !firstProblem.IsZero() {
		return nil, i18n.New("mirror.remote_unusable", "Cause", firstProblem)
	}
	return best, i18n.Message{}
}

// readRemote returns a remote, or what is wrong with it. For a well-formed remote on plain HTTP it returns neither.
func readRemote(raw json.RawMessage) (*catalog.Remote, i18n.Message) {
	if len(raw) > maxRemoteBytes {
		return nil, i18n.New("mirror.remote_too_large", "Limit", maxRemoteBytes>>10)
	}
	if bytes.Contains(raw, []byte(`\u0000`)) {
		return nil, i18n.New("mirror.nul_character")
	}
	var remote catalog.Remote
	if problem := decode(raw, &remote); !problem.IsZero() {
		return nil, problem
	}

	scheme, rest, _ := strings.Cut(strings.TrimSpace(remote.URL), "://")
	if strings.EqualFold(scheme, "http") {
		return nil, i18n.Message{}
	}
	if !strings.EqualFold(scheme, "https") {
		return nil, i18n.New("mirror.url_not_https")
	}
	remote.URL = "https://" + rest
	if problem := checkURL(remote.URL); !problem.IsZero() {
		return nil, problem
	}

	transport := strings.ReplaceAll(normalize(remote.Type), "_", "-")
	if transport != streamableHTTP && transport != sse {
		return nil, i18n.New("mirror.unknown_type", "Value", quote(remote.Type))
	}
	remote.Type = transport

	remote.Headers = slices.DeleteFunc(remote.Headers, func(h catalog.Header) bool { return mcp.Reserved(h.Name) })
	if problem := checkHeaders(remote.Headers); !problem.IsZero() {
		return nil, problem
	}
	return &remote, i18n.Message{}
}

// checkURL says what is wrong with a URL template. It never quotes the URL, which may carry a key.
func checkURL(template string) i18n.Message {
	if len(template) > maxURLBytes {
		return i18n.New("mirror.url_too_long", "Limit", maxURLBytes)
	}
	address, err := url.Parse(catalog.Placeholder.ReplaceAllString(template, "1"))
	if err != nil || address.Hostname() == "" {
		return i18n.New("mirror.url_malformed")
	}
	if address.User != nil {
		return i18n.New("mirror.url_has_user")
	}
	return i18n.Message{}
}

func checkHeaders(headers []catalog.Header) i18n.Message {
	if len(headers) > maxHeaders {
		return i18n.New("mirror.too_many_headers", "Limit", maxHeaders)
	}
	if slices.ContainsFunc(headers, func(h catalog.Header) bool { return !headerName.MatchString(h.Name) }) {
		return i18n.New("mirror.header_malformed")
	}
	return i18n.Message{}
}
