package page

import (
	"net/url"
	"strings"
	"testing"
)

func FuzzASignInLeadsNowhereButSluice(f *testing.F) {
	seeds := []string{
		"/approvals?a=//b",
		"//other.example",
		`/\other.example`,
		"/\t/other.example",
		"https://other.example",
		" //other.example",
		"/.//other.example",
	}
	for _, next := range seeds {
		f.Add(next)
	}
	asBrowsersRead := strings.NewReplacer(`\`, "/", "\t", "", "\n", "", "\r", "").Replace
	home := &url.URL{Scheme: "https", Host: "sluice.example", Path: "/sign-in"}
	f.Fuzz(func(t *testing.T, next string) {
		target := asBrowsersRead(strings.TrimSpace(LocalPath(next)))
		// Go refuses some addresses that a browser follows, and takes three slashes for a path.
		to, err := home.Parse(target)
		isElsewhere := err == nil && (to.Scheme != home.Scheme || to.Host != home.Host)
		if strings.HasPrefix(target, "//") || isElsewhere {
			t.Fatalf("it leads to %q", target)
		}
	})
}
