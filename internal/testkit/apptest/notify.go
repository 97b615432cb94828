package apptest

import (
	"fmt"
	"slices"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// Notification is an entry in a person's notifications.
type Notification struct {
	ID, Kind, Title, Body, URL string
	ConnectionID               string `json:"connection_id"`
	CallID                     string `json:"call_id"`
	ReadAt                     string `json:"read_at"`
}

// Notifications lists this person's notifications, oldest first.
func (c *Client) Notifications() []Notification {
	c.T.Helper()
	log := As[List[Notification]](c.Get("/notifications?limit=200"), 200).Items
	slices.Reverse(log)
	return log
}

// AwaitNotifications waits until this person has as many notifications as there are kinds, and checks their kinds.
func (c *Client) AwaitNotifications(kinds ...string) (log []Notification) {
	c.T.Helper()
	testkit.Eventually(c.T, fmt.Sprint(c.Email, " to hear of ", kinds),
		func() bool { log = c.Notifications(); return len(log) >= len(kinds) })
	var got []string
	for _, n := range log {
		got = append(got, n.Kind)
	}
	assert.Equal(c.T, "what "+c.Email+" was told", got, kinds)
	return log
}

// AwaitDeliveries waits until no mail and no webhook request is left to send.
func (s *Instance) AwaitDeliveries(t testing.TB) {
	t.Helper()
	testkit.Eventually(t, "every delivery", func() bool { return len(s.Query(t, "SELECT id::text FROM deliveries")) == 0 })
}
