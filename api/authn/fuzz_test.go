package authn

import (
	"net/http"
	"net/netip"
	"testing"
)

func FuzzAClientCannotChooseItsAddress(f *testing.F) {
	for _, claim := range []string{"", "10.0.0.2", "198.51.100.9, [::ffff:10.0.0.3]:80", "unknown,", "["} {
		f.Add(claim)
	}
	a := &Authenticator{trustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
	f.Fuzz(func(t *testing.T, claim string) {
		for _, r := range []*http.Request{
			{RemoteAddr: "203.0.113.7:1", Header: http.Header{"X-Forwarded-For": {claim}}},
			{RemoteAddr: "10.0.0.1:1", Header: http.Header{"X-Forwarded-For": {claim + ", 203.0.113.7"}}},
			{RemoteAddr: "10.0.0.1:1", Header: http.Header{"X-Forwarded-For": {claim, "203.0.113.7:9, 10.0.0.2"}}},
		} {
			if got := a.clientAddress(r); got != "203.0.113.7" {
				t.Fatalf("%q from %s counts as %s", r.Header, r.RemoteAddr, got)
			}
		}
	})
}
