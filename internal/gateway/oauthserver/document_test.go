package oauthserver

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"sluice/internal/client/egress"
)

// network resolves two names, records what it is asked to dial, and connects to nothing.
type network struct{ dials chan string }

func (network) LookupNetIP(_ context.Context, _, name string) ([]netip.Addr, error) {
	if address, ok := map[string]string{"public.example": "93.184.216.34", "inner.example": "10.0.0.5"}[name]; ok {
		return []netip.Addr{netip.MustParseAddr(address)}, nil
	}
	return nil, errors.New("no such host")
}

func (n network) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	n.dials <- address
	return nil, errors.New("the test has no network")
}

func TestADocumentIsFetchedThroughTheGuardAndAStrangerLearnsNothingOfTheNetwork(t *testing.T) {
	const unreadable = "The client's metadata document could not be read. Try again, or look for the cause in Sluice's log."
	for id, want := range map[string]struct {
		says  string
		dials []string
	}{
		"https://public.example/client.json":      {unreadable, []string{"93.184.216.34:443"}},
		"https://inner.example/client.json":       {says: unreadable},
		"https://unknown.example/client.json":     {says: unreadable},
		"https://10.0.0.5/client.json":            {says: unreadable},
		"http://127.0.0.1:3001/client.json":       {says: "OUTBOUND_LOOPBACK_PORTS"},
		"http://public.example/client.json":       {says: "must use HTTPS"},
		"https://public.example/":                 {says: "have a path"},
		"https://public.example/a/../client.json": {says: "dot segment"},
	} {
		n := network{make(chan string, 10)}
		guard, err := egress.New(egress.Config{Resolver: n, Dialer: n})
		if err != nil {
			t.Fatal(err)
		}
		_, err = New(Config{
			Client: guard.Client(egress.General),
			Log:    slog.New(slog.DiscardHandler),
		}).fetchClient(t.Context(), id)
		var dials []string
		for len(n.dials) > 0 {
			dials = append(dials, <-n.dials)
		}
		if err == nil || !strings.Contains(err.Error(), want.says) || !slices.Equal(dials, want.dials) {
			t.Errorf("%s: got %v after dialling %q, want %+v", id, err, dials, want)
		}
	}
}
