package mirror

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sluice/internal/client/mcp"
	"sluice/internal/servers/catalog"
)

// These bound what one listing can make the catalog store and a form ask.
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

// chooseRemote takes the first remote on HTTPS, streamable HTTP before SSE. If there is none, it returns the flaw of
// the first remote that could not be read.
func chooseRemote(remotes []json.RawMessage) (*catalog.Remote, flaw) {
	var best *catalog.Remote
	var firstProblem flaw
	for _, raw := range remotes {
		remote, problem := readRemote(raw)
		firstProblem = cmp.Or(firstProblem, problem)
		if remote != nil && (best == nil || (best.Type == sse && remote.Type != sse)) {
			best = remote
		}
	}
	if best == nil && firstProblem != "" {
		return nil, "Its remote cannot be used. " + firstProblem
	}
	return best, ""
}

// readRemote returns neither a remote nor a flaw for a well-formed remote that is not on HTTPS.
func readRemote(raw json.RawMessage) (*catalog.Remote, flaw) {
	if len(raw) > maxRemoteBytes {
		return nil, flawf("It is over the limit of %d KiB.", maxRemoteBytes>>10)
	}
	if bytes.Contains(raw, []byte(`\u0000`)) {
		return nil, "It holds a NUL character."
	}
	var remote catalog.Remote
	if problem := decode(raw, &remote); problem != "" {
		return nil, problem
	}

	scheme, rest, _ := strings.Cut(strings.TrimSpace(remote.URL), "://")
	if strings.EqualFold(scheme, "http") {
		return nil, ""
	}
	if !strings.EqualFold(scheme, "https") {
		return nil, "Its URL does not begin with https://."
	}
	remote.URL = "https://" + rest
	if problem := checkURL(remote.URL); problem != "" {
		return nil, problem
	}

	transport := strings.ReplaceAll(normalize(remote.Type), "_", "-")
	if transport != streamableHTTP && transport != sse {
		return nil, flawf("Its type is %s, and must be streamable-http or sse.", quote(remote.Type))
	}
	remote.Type = transport

	remote.Headers = slices.DeleteFunc(remote.Headers, func(h catalog.Header) bool { return mcp.Reserved(h.Name) })
	if problem := checkHeaders(remote.Headers); problem != "" {
		return nil, problem
	}
	return &remote, ""
}

// checkURL never quotes the URL, which may carry a key.
func checkURL(template string) flaw {
	if len(template) > maxURLBytes {
		return flawf("Its URL is longer than the limit of %d bytes.", maxURLBytes)
	}
	address, err := url.Parse(catalog.Placeholder.ReplaceAllString(template, "1"))
	if err != nil || address.Hostname() == "" {
		return "Its URL is malformed."
	}
	if address.User != nil {
		return "Its URL holds a user name or a password."
	}
	return ""
}

func checkHeaders(headers []catalog.Header) flaw {
	if len(headers) > maxHeaders {
		return flawf("It has more than the limit of %d headers.", maxHeaders)
	}
	if slices.ContainsFunc(headers, func(h catalog.Header) bool { return !headerName.MatchString(h.Name) }) {
		return "The name of one of its headers is malformed."
	}
	return ""
}
