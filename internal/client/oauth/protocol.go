package oauth

import (
	"net/url"
	"strings"

	"sluice/internal/client/egress"
)

// Where Sluice must serve, below its public URL, for sign-in to work.
const (
	CallbackPath = "/oauth/callback"
	MetadataPath = "/oauth/client.json"
)

// Protocol is one Sluice deployment's side of OAuth. It is safe for concurrent use.
type Protocol struct {
	guard     *egress.Guard
	publicURL *url.URL
	version   string
}

// New returns the protocol for the Sluice of that version, which browsers reach at publicURL.
func New(guard *egress.Guard, publicURL *url.URL, version string) *Protocol {
	return &Protocol{guard: guard, publicURL: publicURL, version: version}
}

// RedirectURL is where providers send the browser back to. A hand-made client must list it exactly.
func (p *Protocol) RedirectURL() string { return p.ownURL(CallbackPath) }

func (p *Protocol) ownURL(path string) string {
	return strings.TrimRight(p.publicURL.String(), "/") + path
}
