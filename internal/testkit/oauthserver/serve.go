package oauthserver

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
)

const (
	authorizePath = "/authorize"
	tokenPath     = "/token"
	registerPath  = "/register"
	revokePath    = "/revoke"
)

var handlers = map[Kind]func(*Provider, http.ResponseWriter, *http.Request){
	Metadata:          (*Provider).serveMetadata,
	Registration:      (*Provider).register,
	Authorize:         (*Provider).authorize,
	AuthorizationCode: (*Provider).redeemCode,
	RefreshToken:      (*Provider).redeemRefreshToken,
	ClientCredentials: (*Provider).grantToClient,
	Revocation:        (*Provider).revoke,
}

func (p *Provider) serve(w http.ResponseWriter, r *http.Request) {
	kind := readRequest(r)
	handle := handlers[kind]
	if handle == nil {
		if r.URL.Path == tokenPath {
			refuse(w, "unsupported_grant_type")
		} else {
			http.NotFound(w, r)
		}
		return
	}
	if intercept := p.record(kind, r); intercept != nil && intercept(w, kind, r) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	handle(p, w, r)
}

// readRequest leaves in r.Form only the parameters that came by the way that is due for the kind.
func readRequest(r *http.Request) Kind {
	_ = r.ParseForm() // a form that cannot be read lacks what its handler needs
	switch r.Method + " " + r.URL.Path {
	case "GET " + authorizePath:
		return Authorize
	case "POST " + registerPath:
		r.Form = jsonAsForm(r)
		return Registration
	case "POST " + revokePath:
		r.Form = r.PostForm
		return Revocation
	case "POST " + tokenPath:
		r.Form = r.PostForm
		if kind := Kind(r.Form.Get("grant_type")); kind == AuthorizationCode || kind == RefreshToken || kind == ClientCredentials {
			return kind
		}
	}
	if r.Method == http.MethodGet && strings.Contains(r.URL.Path, "/.well-known/") {
		return Metadata
	}
	return ""
}

func jsonAsForm(r *http.Request) url.Values {
	var members map[string]any
	_ = json.NewDecoder(r.Body).Decode(&members) // without members, the registration is refused
	form := url.Values{}
	for name, member := range members {
		items, isArray := member.([]any)
		if !isArray {
			items = []any{member}
		}
		for _, item := range items {
			form.Add(name, fmt.Sprint(item))
		}
	}
	return form
}

func (p *Provider) record(kind Kind, r *http.Request) func(http.ResponseWriter, Kind, *http.Request) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests[kind] = append(p.requests[kind], maps.Clone(r.Form))
	for _, name := range []string{"code", "code_verifier", "refresh_token", "token"} {
		p.noteSecret(r.Form.Get(name))
	}
	p.noteSecret(presented(r).secret)
	return p.options.Intercept
}

func writeJSON(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, code string) {
	status := http.StatusBadRequest
	if code == "invalid_client" {
		status = http.StatusUnauthorized
	}
	writeJSON(w, status, map[string]any{"error": code, "error_description": Prose})
}
