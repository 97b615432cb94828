package oauthserver

import (
	"net/url"
	"testing"
)

func TestWhichRedirectsMayBeRegistered(t *testing.T) {
	for uri, want := range map[string]bool{
		"https://client.example/callback?a=b": true,
		"http://localhost/callback":           true,
		"http://[::1]:8000":                   true,
		"com.example.app:/callback":           true,
		"cursor://anysphere.cursor-mcp/oauth": true,

		"":                                      false,
		"/callback":                             false,
		"//client.example/callback":             false,
		"https:///callback":                     false,
		"https:client.example":                  false,
		"http://client.example/callback":        false,
		"http://localhost.client.example/":      false,
		"http://localhost@client.example/":      false,
		"https://good.example\\.client.example": false,
		"https://cl\u0456ent.example/":          false,
		"https://cl%D1%96ent.example/":          false,
		"https://client.example/#":              false,
		"https://client.example/a b":            false,
		"JavaScript://x/%0aalert(1)":            false,
		"data:text/html,x":                      false,
		"file:///callback":                      false,
	} {
		if _, got := parseRedirect(uri); got != want {
			t.Errorf("%q: got %t, want %t", uri, got, want)
		}
	}
}

func TestOnlyThePortOfALoopbackRedirectMayDiffer(t *testing.T) {
	registered := []string{
		"http://localhost/callback",
		"http://[::1]:3000",
		"https://client.example/callback",
		"https://localhost/secure",
	}
	for asked, want := range map[string]bool{
		"http://localhost:5000/callback":  true,
		"http://[::1]:4000/":              true,
		"https://client.example/callback": true,

		"":                                     false,
		"http://127.0.0.1:5000/callback":       false,
		"http://localhost:5000/callback/":      false,
		"http://localhost:5000/callback?a=b":   false,
		"http://localhost:5000/callback#a":     false,
		"http://user@localhost:5000/callback":  false,
		"http://localhost/secure":              false,
		"https://localhost:5000/secure":        false,
		"https://client.example:8443/callback": false,
	} {
		if _, got := redirectFor(registered, asked); got != want {
			t.Errorf("%q: got %t, want %t", asked, got, want)
		}
	}
}

func TestAResourceIsAnEndpointAtThePublicURL(t *testing.T) {
	s := New(Config{PublicURL: &url.URL{Scheme: "https", Host: "sluice.example"}})
	for indicator, want := range map[string]string{
		"https://sluice.example":                     "/mcp",
		"https://sluice.example/mcp/":                "/mcp",
		"HTTPS://Sluice.Example:443/mcp/agents/a-1/": "/mcp/agents/a-1",

		"http://sluice.example/mcp":             "",
		"https://sluice.example:8443/mcp":       "",
		"https://localhost/mcp":                 "",
		"https://sluice.example/mcp#a":          "",
		"https://sluice.example/mcp/agents":     "",
		"https://sluice.example/mcp%2Fagents/a": "",
		"/mcp":                                  "",
	} {
		if got, refusal := s.resolveResource(indicator); got.Path != want || (refusal == nil) != (want != "") {
			t.Errorf("%q: got %q and %v, want %q", indicator, got.Path, refusal, want)
		}
	}
	if got := s.Origin("localhost"); got != "https://sluice.example" {
		t.Errorf("off loopback, the Host localhost made the issuer %s", got)
	}
}
