package oauthserver

import (
	"net/url"
	"strings"
	"testing"
)

func FuzzACodeGoesOnlyWhereItsClientRegistered(f *testing.F) {
	for _, asked := range []string{
		"http://localhost:7/cb",
		"http://localhost:7@other.example/cb",
		`http://localhost:7\@other.example/cb`,
		"http://localhost/cb/../x",
		"http://localhost/cb#",
		"",
	} {
		f.Add("http://localhost/cb", asked)
	}
	f.Add("https://app.example/cb?a=1", "https://app.example:8443/cb?a=1")
	f.Add("JavaScript://app/x", "JavaScript://app/x")
	f.Fuzz(func(t *testing.T, registered, asked string) {
		known, ok := parseRedirect(registered)
		if !ok {
			return
		}
		to, ok := redirectFor([]string{registered}, asked)
		if !ok {
			return
		}
		u, err := url.Parse(new(Service).callbackURL(callback{redirectURI: to, state: "s"}, url.Values{"code": {"c"}}))
		if err != nil || u.User != nil || u.Fragment != "" || u.Scheme == "javascript" || !strings.Contains(u.RawQuery, "code=c") {
			t.Fatalf("the code goes to %v: %v", u, err)
		}
		samePath := u.Path == known.Path || u.Path+known.Path == "/"
		if u.Scheme != known.Scheme || u.Hostname() != known.Hostname() || !samePath || (u.Port() != known.Port() && u.Scheme != "http") {
			t.Fatalf("the code goes to %v", u)
		}
	})
}
