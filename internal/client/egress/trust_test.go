package egress

import (
	"net/url"
	"testing"
)

func TestTrustingOpensOneHostAndLeavesTheSettingsAsTheyWere(t *testing.T) {
	n := newNetwork(t)
	n.answer("id.corp.example", "10.0.0.5")
	n.answer("other.corp.example", "10.0.0.5")
	settings := Config{ClosedPorts: []uint16{8080}}
	for _, c := range []struct {
		trusted, asked string
		want           bool
	}{
		{"https://ID.corp.example/realm", "https://id.corp.example/token", true},
		{"https://id.corp.example", "https://other.corp.example", false},
		{"https://10.0.0.5", "https://10.0.0.5/token", true},
		{"https://10.0.0.5", "https://10.0.0.6", false},
		{"http://localhost:5556", "http://localhost:5556/token", true},
		{"http://localhost:5556", "http://localhost:5557", false},
		{"http://localhost:8080", "http://localhost:8080", false},
	} {
		u, _ := url.Parse(c.trusted)
		trusting, err := settings.Trusting(u)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := n.guard(trusting).Check(t.Context(), General, c.asked); (err == nil) != c.want {
			t.Errorf("trusting %s, the check of %s gave %v", c.trusted, c.asked, err)
		}
		if _, err := n.guard(settings).Check(t.Context(), General, c.asked); err == nil {
			t.Errorf("%s is open to the guard that trusts nothing", c.asked)
		}
	}
	n.wantDials()
}
