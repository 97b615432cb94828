package apptest

import (
	"sluice/internal/testkit/assert"
)

// Credits is an organization's balance.
type Credits struct{ Available, Reserved int }

type creditEntry struct {
	Kind   string
	Amount int
}

// GrantCredits adds credits to the organization, and returns the same client.
func (c *Client) GrantCredits(credits int) *Client {
	c.T.Helper()
	c.Post("/credits/grants", Object{"amount": credits}).Want(201)
	return c
}

// WantCredits checks the organization's balance.
func (c *Client) WantCredits(available, reserved int) {
	c.T.Helper()
	type sums struct{ Available, Reserved int }
	assert.Equal(c.T, "the balance", As[sums](c.Get("/credits"), 200), sums{available, reserved})
}

// SetPrice grants credits, and has each write cost some.
func (s *Scene) SetPrice(each, granted int) {
	s.Owner.T.Helper()
	s.ChangeConnection(Object{"prices": Object{"write": each}})
	s.Owner.Post("/credits/grants", Object{"amount": granted}).Want(201)
}

// WantLedger checks the balance, and that the ledger adds up to it.
func (s *Scene) WantLedger(want Credits) {
	t := s.Owner.T
	t.Helper()
	assert.Equal(t, "the balance", As[Credits](s.Owner.Get("/credits"), 200), want)
	sums := map[string]int{}
	for page := (List[creditEntry]{}); ; {
		page = As[List[creditEntry]](s.Owner.Get("/credits/ledger?limit=200&cursor="+page.NextCursor), 200)
		for _, entry := range page.Items {
			sums[entry.Kind] += entry.Amount
		}
		if page.NextCursor == "" {
			break
		}
	}
	assert.Equal(t, "the ledger's sums",
		Credits{sums["grant"] - sums["reserve"] + sums["release"], sums["reserve"] - sums["settle"] - sums["release"]}, want)
}
