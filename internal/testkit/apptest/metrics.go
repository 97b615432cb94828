package apptest

import (
	"regexp"
	"strconv"
	"testing"

	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// OnMetricsPort is a client of the instance's metrics listener.
func (s *Instance) OnMetricsPort(t testing.TB) *Client {
	return (&Instance{URL: "http://" + s.Setting("SLUICE_METRICS_LISTEN")}).Anonymous(t)
}

// Metric reads one series, which is named with its labels.
func (s *Instance) Metric(t testing.TB, series string) float64 {
	t.Helper()
	var line []string
	// A scrape leaves out the gauges that Postgres was too slow to give.
	testkit.Eventually(t, "the metric "+series, func() bool {
		scrape := s.OnMetricsPort(t).Send("GET", "/metrics", nil).Want(200).Body
		line = regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (.*)$`).FindStringSubmatch(scrape)
		return line != nil
	})
	value, err := strconv.ParseFloat(line[1], 64)
	assert.NoError(t, err)
	return value
}
