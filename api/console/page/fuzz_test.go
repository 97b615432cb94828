package page

import (
	"net/url"
	"strings"
	"testing"
)

func FuzzASignInLeadsNowhereButSluice(f *testing.F) {
	for _, next := range []string{"/approvals?a=//b", "//other.example", `/\other.example`, "/\t/other.example", "https://other.example", " //other.example", "/.//other.example"} {
		f.Add(next)
	}
	asBrowsersRead := strings.NewReplacer(`\`, "/", "\t", "", "\n", "", "\r", "").Replace
	home := &url.URL{Scheme: "https", Host: "sluice.example", Path: "/sign-in"}
	f.Fuzz(func(t *testing.T, next string) {
		target := asBrowsersRead(strings.TrimSpace(LocalPath(next)))
		// Go refuses some addresses that a browser follows, and takes three slashes for a path.
		if to, err := home.Parse(target); strings.HasPrefix(target, "//") || (err == nil && (to.Scheme != home.Scheme || to.Host != home.Host)) {
			t.Fatalf("it leads to %q", target)
		}
	})
}
