package sso

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"

	"sluice/internal/core/fault"
)

func newKey(t *testing.T) *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// answers are what a provider gets wrong.
type answers struct {
	token, profile claims
	signer         *rsa.PrivateKey
}

// serviceAt returns a service whose provider gives the answers, and that service's log.
func serviceAt(t *testing.T, key *rsa.PrivateKey, a Attempt, given answers) (*Service, *bytes.Buffer) {
	keys := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{
		PublicKey: key.Public(),
		KeyID:     "key",
		Algorithm: oidc.RS256,
	}}}
	routes := http.NewServeMux()
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	reply := func(pattern string, body any) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(body)
		})
	}
	token := claims{
		"iss": server.URL, "aud": "sluice", "sub": "ada", "exp": time.Now().Add(time.Hour).Unix(), "nonce": a.derive("nonce"),
		"email": "ada@corp.example", "email_verified": true,
	}
	maps.Copy(token, given.token)
	if given.signer != nil {
		key = given.signer
	}
	payload, _ := json.Marshal(token)
	reply("/token", claims{
		"access_token": "marker-access",
		"token_type":   "Bearer",
		"id_token":     oidctest.SignIDToken(key, "key", oidc.RS256, string(payload)),
	})
	reply("/.well-known/openid-configuration", claims{
		"issuer": server.URL, "token_endpoint": server.URL + "/token", "jwks_uri": server.URL + "/keys", "userinfo_endpoint": server.URL + "/me",
	})
	routes.Handle("/keys", keys)
	if given.profile != nil {
		reply("/me", given.profile)
	} else {
		routes.HandleFunc("/me", func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.Header.Get("Authorization"), http.StatusForbidden)
		})
	}
	var log bytes.Buffer
	return New(Config{
		Issuer:   server.URL,
		ClientID: "sluice",
		Client:   server.Client(),
		Log:      slog.New(slog.NewTextHandler(&log, nil)),
	}), &log
}

func TestOnlyASoundIDTokenWithAVerifiedAddressVouches(t *testing.T) {
	key := newKey(t)
	a := Attempt{"the browser's secret"}
	unsure := claims{"email_verified": nil}
	for name, c := range map[string]struct {
		answers
		email   string
		refusal fault.Code
	}{
		"all in the token": {email: "ada@corp.example"},
		"verified as text": {
			answers: answers{token: claims{"email_verified": "true"}},
			email:   "ada@corp.example",
		},
		"another address is verified": {
			answers: answers{
				token:   unsure,
				profile: claims{"sub": "ada", "email": "own@home.example", "email_verified": true},
			},
			email: "own@home.example",
		},
		"not verified": {answers: answers{token: claims{"email_verified": false}}, refusal: fault.Forbidden},
		"another subject's profile": {
			answers: answers{
				token:   unsure,
				profile: claims{"sub": "bob", "email": "bob@corp.example", "email_verified": true},
			},
			refusal: fault.Unavailable,
		},
		"a refused profile": {answers: answers{token: unsure}, refusal: fault.Unavailable},
		"another nonce": {
			answers: answers{token: claims{"nonce": Attempt{"another"}.derive("nonce")}},
			refusal: fault.Unavailable,
		},
		"no nonce":         {answers: answers{token: claims{"nonce": nil}}, refusal: fault.Unavailable},
		"another audience": {answers: answers{token: claims{"aud": "other"}}, refusal: fault.Unavailable},
		"another party": {
			answers: answers{token: claims{"aud": []string{"sluice", "other"}, "azp": "other"}},
			refusal: fault.Unavailable,
		},
		"another issuer": {answers: answers{token: claims{"iss": "https://other.example"}}, refusal: fault.Unavailable},
		"another key":    {answers: answers{signer: newKey(t)}, refusal: fault.Unavailable},
		"expired":        {answers: answers{token: claims{"exp": 1}}, refusal: fault.Unavailable},
		"no subject":     {answers: answers{token: claims{"sub": ""}}, refusal: fault.Unavailable},
	} {
		s, log := serviceAt(t, key, a, c.answers)
		person, err := s.exchangeCode(t.Context(), a, "marker-code")
		if person.Email != c.email || (err != nil) != (c.refusal != "") || (err != nil && !fault.Is(err, c.refusal)) {
			t.Errorf("%s: got %q and %v, want %q and %q: %s", name, person.Email, err, c.email, c.refusal, log)
		}
		if strings.Contains(log.String(), "marker") {
			t.Errorf("%s: the log holds a secret: %s", name, log)
		}
	}
}
