package secreturl_test

import (
	"strings"
	"testing"

	"sluice/internal/core/secreturl"
)

const origin = "https://mcp.example.com:8443"

func TestOnlyTheHostAndCommonWordsOfAURLAreShown(t *testing.T) {
	for address, want := range map[string]string{
		"":                           "",
		"/":                          "/",
		"/api/v1/mcp/":               "/api/v1/mcp/",
		"/api/mcp/s/Zm9vYmFy==/mcp":  "/api/mcp/***/***/mcp",
		"/k7/sse":                    "/***/sse",
		"/open-sesame":               "/***",
		"/mcp;key=1":                 "/***",
		"/v12345":                    "/***",
		"/mcp?api_key=1&team=a/b?c":  "/mcp?api_key=***&team=***",
		"?sesame":                    "?***",
		"/mcp?Zm9vYmFy==&sesame=":    "/mcp?***&***",
		"/mcp?k7Qx2=rest-of-the-key": "/mcp?***",
		"/mcp#token=1":               "/mcp#token=***",
	} {
		masked := secreturl.Mask(origin + address)
		if masked != origin+want {
			t.Errorf("%q is masked as %q, want %q", address, masked, origin+want)
		}
		if got := secreturl.IsMasked(masked); got != (address != want) {
			t.Errorf("IsMasked(%q) is %v", masked, got)
		}
		if secreturl.IsMasked(origin + address) {
			t.Errorf("%q passes for masked", address)
		}
		if again := secreturl.Mask(masked); again != masked {
			t.Errorf("%q is masked again as %q", masked, again)
		}
		var joined strings.Builder
		for _, part := range secreturl.Split(origin + address) {
			joined.WriteString(part.Lead + part.Secret)
		}
		if joined.String() != origin+address {
			t.Errorf("the parts of %q make %q", address, joined.String())
		}
	}
}

func TestASecretIsRedactedHoweverItIsQuoted(t *testing.T) {
	for _, test := range []struct{ address, said, want string }{
		{"/s/Zm9vYmFy/mcp", "Cannot POST /s/Zm9vYmFy/mcp", "Cannot POST /[secret]/[secret]/mcp"},
		{"/s/Zm9vYmFy/mcp", "Unknown key 'Zm9vYmFy'.", "Unknown key '[secret]'."},
		{"/k7/mcp", "No route for /k7/mcp", "No route for /[secret]/mcp"},
		{"/team/sesame/mcp", "No route for /sesame/mcp", "No route for /[secret]/mcp"},
		{"/sesame/mcp", "next=%2Fsesame%2Fmcp", "next=%2F[secret]%2Fmcp"},
		{"/open-sesame/mcp", "open-sesame has expired", "[secret] has expired"},
		{"/mcp?key=abc&team=7", "Bad request: /mcp?team=7&key=abc", "Bad request: /mcp?team=[secret]&key=[secret]"},
		{"/mcp?sesame", "Bad request: /mcp?sesame", "Bad request: /mcp?[secret]"},
		{"/mcp?key=a%2Fb%2Bcdef", "a/b+cdef a%2Fb%2Bcdef a%252Fb%252Bcdef a\\/b+cdef", "[secret] [secret] [secret] [secret]"},
		{"/mcp?s3_key=Zm9vYmFy", "Unknown key Zm9vYmFy", "Unknown key [secret]"},
		{"/mcp;token=Zm9vYmFy", "Unknown token Zm9vYmFy", "Unknown token [secret]"},
		{"/mcp?auth=Bearer%20Zm9vYmFy", "Unknown key Zm9vYmFy", "Unknown key [secret]"},
		{"/Zm9vYg==/mcp", "Unknown key Zm9vYg", "Unknown key [secret]"},
		{"/mcp", "Bearer the-token and dXNlcjpwYXNz", "Bearer [secret] and [secret]"},

		{"/calendar/mcp?team=7", "The calendar has 7 events in eu.", "The calendar has 7 events in eu."},
		{"/api/v1/mcp", "Cannot POST " + origin + "/api/v1/mcp", "Cannot POST " + origin + "/api/v1/mcp"},
	} {
		redactor := secreturl.NewRedactor(origin+test.address, "the-token", "Basic dXNlcjpwYXNz", "eu", "")
		if got := redactor.Redact(test.said); got != test.want {
			t.Errorf("at %s, %q became %q, want %q", test.address, test.said, got, test.want)
		}
	}
}

func TestACredentialThatSharesAPieceWithTheURLIsRedactedWhole(t *testing.T) {
	redactor := secreturl.NewRedactor(origin+"/mcp?project=proj123", "proj123.Zm9vYmFy")
	if got := redactor.Redact("Bad token proj123.Zm9vYmFy"); got != "Bad token [secret]" {
		t.Errorf("the message became %q", got)
	}
}
