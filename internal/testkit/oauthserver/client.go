package oauthserver

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net/http"
	"net/url"
	"slices"
)

const (
	authNone  = "none"
	authBasic = "client_secret_basic"
	authPost  = "client_secret_post"
)

type client struct {
	id, secret string
	// method is empty for a hand-made client, which may use any that the provider takes.
	method    string
	redirects []string
}

func (c *client) handMade() bool { return c.method == "" }

func (c *client) redirectsTo(address string) bool {
	return slices.Contains(c.redirects, address) || len(c.redirects) == 0 && address != ""
}

// AddClient makes a client by hand, or replaces its secret. The secret is empty for a public client. Unless redirect
// URIs are given, it may use any.
func (p *Provider) AddClient(id, secret string, redirectURIs ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noteSecret(secret)
	p.clients[id] = &client{id: id, secret: secret, redirects: redirectURIs}
}

// ForgetClients drops the clients that registered themselves. Their access tokens last until they expire.
func (p *Provider) ForgetClients() {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.clients, func(_ string, c *client) bool { return !c.handMade() })
}

func (p *Provider) authMethods() []string {
	if len(p.options.AuthMethods) > 0 {
		return p.options.AuthMethods
	}
	return []string{authNone, authBasic, authPost}
}

func (p *Provider) register(w http.ResponseWriter, r *http.Request) {
	c := &client{
		id: "client-" + rand.Text(), method: cmp.Or(r.Form.Get("token_endpoint_auth_method"), authBasic), redirects: r.Form["redirect_uris"],
	}
	switch {
	case p.options.NoRegistration:
		http.NotFound(w, r)
	case p.options.RefuseRegistration:
		http.Error(w, Prose, http.StatusForbidden)
	case len(c.redirects) == 0:
		refuse(w, "invalid_redirect_uri")
	case !slices.Contains(p.authMethods(), c.method):
		refuse(w, "invalid_client_metadata")
	default:
		issued := map[string]any{"client_id": c.id, "token_endpoint_auth_method": c.method, "redirect_uris": c.redirects}
		if c.method != authNone {
			c.secret = p.newSecret("secret")
			issued["client_secret"], issued["client_secret_expires_at"] = c.secret, 0
		}
		p.clients[c.id] = c
		writeJSON(w, http.StatusCreated, issued)
	}
}

// presented is who a request says that it comes from.
func presented(r *http.Request) client {
	if id, secret, ok := r.BasicAuth(); ok {
		// Both halves are form-encoded. One that is not comes out empty or changed, and is refused.
		id, _ = url.QueryUnescape(id)
		secret, _ = url.QueryUnescape(secret)
		return client{id: id, secret: secret, method: authBasic}
	}
	if r.Form.Has("client_secret") {
		return client{id: r.Form.Get("client_id"), secret: r.Form.Get("client_secret"), method: authPost}
	}
	return client{id: r.Form.Get("client_id"), method: authNone}
}

// authenticate returns nil once it has refused the request.
func (p *Provider) authenticate(w http.ResponseWriter, r *http.Request) *client {
	claim := presented(r)
	c := p.clients[claim.id]
	switch {
	case claim.method == authBasic && r.Form.Has("client_secret"):
		refuse(w, "invalid_request")
	case c == nil, c.secret != claim.secret, !slices.Contains(p.authMethods(), claim.method), !c.handMade() && c.method != claim.method:
		refuse(w, "invalid_client")
	default:
		return c
	}
	return nil
}
