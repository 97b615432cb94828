package console

import (
	"net/url"
	"strings"
	"testing"

	"sluice/internal/testkit/apptest"
	"sluice/internal/testkit/assert"
	"sluice/internal/testkit/browser"
)

func TestConsoleKeepsTheAuditFiltersOnOlderPagesAndInTheExport(t *testing.T) {
	t.Parallel()
	owner := apptest.Shared(t).NewOrganization(t)
	owner.AddOldAuditEvents(200)
	owner.Draft(object{"name": "Support"})
	b := browser.New(t, apptest.Shared(t)).UseSession(owner)
	b.Open("/audit", 200)
	b.Press("Its history", 200)
	assert.Equal(t, "the events of one agent", browser.Evaluate[int](b, `document.querySelectorAll("tbody tr").length`), 1)
	b.Press("Clear", 200)
	b.Fill("Containing", "event 1")
	b.Choose("Outcome", "Done")
	b.Press("Filter", 200)
	b.Press("Older", 200)
	b.WantText("event 149")
	assert.NotContains(t, b.Text("table"), "event 99")

	address, err := url.Parse(browser.Evaluate[string](b, string(b.Find("a", "Export CSV"))+".href"))
	assert.NoError(t, err)
	assert.Equal(t, "the lines of the export", strings.Count(owner.Page(address.RequestURI()).Want(200).Body, "\r\n"), 1+111)
	b.Open("/audit?since=2026-02-01&until=2026-01-01", 200)
	b.WantInvalid("until")
}
