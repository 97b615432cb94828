package apptest

import (
	"testing"
)

// Health is a connection's health.
type Health struct {
	ConnectionID string `json:"connection_id"`
	DownSince    string `json:"down_since"`
	DownCause    string `json:"down_cause"`
	SweptAt      string `json:"swept_at"`
	Uptime       *float64
	LatencyMS    *int `json:"latency_ms"`
	Hours        []struct {
		Answered, Failed int
		DownSeconds      int `json:"down_seconds"`
	}
}

// Outage is a period in which a connection did not work.
type Outage struct {
	Error   string
	EndedAt string `json:"ended_at"`
}

// FailedChecks counts the failed checks of all hours.
func (h Health) FailedChecks() (count int) {
	for _, hour := range h.Hours {
		count += hour.Failed
	}
	return count
}

// Health reads a connection's health.
func (c *Client) Health(of Connection) Health {
	c.T.Helper()
	return As[Health](c.Get("/mcp-connections/"+of.ID+"/health"), 200)
}

// Outages lists a connection's outages.
func (c *Client) Outages(of Connection) []Outage {
	c.T.Helper()
	return As[List[Outage]](c.Get("/mcp-connections/"+of.ID+"/outages"), 200).Items
}

// Sweep runs a health sweep to its end. It checks every organization's servers, so do not use it on Shared.
func (s *Instance) Sweep(t testing.TB) {
	t.Helper()
	AwaitWorkflow(t, s.TriggerSchedule(t, "HealthSweep"), "plain")
}
