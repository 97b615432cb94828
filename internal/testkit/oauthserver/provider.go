package oauthserver

import (
	"crypto/rand"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"sync"
	"testing"
)

// Provider is a running stand-in. Its methods are safe for concurrent use.
type Provider struct {
	// URL is the provider's origin.
	URL  string
	Port int

	mu        sync.Mutex
	options   Options
	resources []string
	clients   map[string]*client
	codes     map[string]*code
	access    map[string]*accessToken
	refresh   map[string]*refreshToken
	grants    []*grant
	requests  map[Kind][]url.Values
	secrets   map[string]bool
}

// New starts a provider that stops when the test ends.
func New(t testing.TB, options Options) *Provider {
	t.Helper()
	p := &Provider{
		options: options, clients: map[string]*client{}, codes: map[string]*code{},
		access: map[string]*accessToken{}, refresh: map[string]*refreshToken{},
		requests: map[Kind][]url.Values{}, secrets: map[string]bool{},
	}
	server := httptest.NewUnstartedServer(http.HandlerFunc(p.serve))
	p.URL, p.Port = "http://"+server.Listener.Addr().String(), server.Listener.Addr().(*net.TCPAddr).Port
	server.Start()
	// The test server's own Close would wait for a hook that stalls.
	t.Cleanup(func() {
		_ = server.Config.Close()
		_ = server.Listener.Close()
	})
	return p
}

// Change edits the options for the requests that follow.
func (p *Provider) Change(edit func(*Options)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	edit(&p.options)
}

// Requests gives the parameters of each request of a kind, refused ones too. A registration's JSON is given as a form.
func (p *Provider) Requests(kind Kind) []url.Values {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests[kind])
}

// Secrets gives every code, verifier, token and client secret that the provider has seen or issued.
func (p *Provider) Secrets() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Sorted(maps.Keys(p.secrets))
}

func (p *Provider) noteSecret(secret string) {
	if secret != "" {
		p.secrets[secret] = true
	}
}

// newSecret needs no escaping, so a search for it finds it in URLs and in JSON too.
func (p *Provider) newSecret(label string) string {
	secret := label + "-" + rand.Text()
	p.noteSecret(secret)
	return secret
}
