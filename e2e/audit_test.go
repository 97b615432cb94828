package e2e

import (
	"encoding/csv"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"sluice/internal/testkit"
)

type auditEvent struct{ ID, Actor, Action, Detail string }

// backfill gives an organization old events, a second apart from noon on 1 March 2020, whose details count from 1.
func (c *client) backfill(count int) {
	c.instance.query(c.t, `INSERT INTO audit_events
		SELECT (lpad(to_hex(n), 12, '0') || left(md5($1::uuid::text), 20))::uuid, $1, 'key', $1, 'Old bot', '192.0.2.1', 'old_action', '', 'done', 'event ' || n,
			'2020-03-01T12:00:00Z'::timestamptz + (n - 1) * interval '1 second'
		FROM generate_series(1, $2::int) n`, c.OrganizationID, count)
}

func TestTheAuditLogIsFilteredAlikeInTheListAndTheExport(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	owner.backfill(3)
	builder := owner.member("builder")
	first := builder.draft(object{"name": "100% Sales"})
	owner.draft(object{"name": "1000 sales"})
	builder.post("/groups", object{"name": "Mine"}).want(403)
	const refusal = "This needs the permission members:manage."
	for query, want := range map[string][]string{
		"action=create_agent":                                             {"1000 sales", "100% Sales"},
		"action=create_agent&actor=" + builder.ID:                         {"100% Sales"},
		"action=create_agent&actor=" + strings.ToUpper(builder.Email[:9]): {"100% Sales"},
		"outcome=refused":                                                 {refusal},
		"target=" + first.ID:                                              {"100% Sales"},
		"q=0%25+SALES":                                                    {"100% Sales"},
		"q=192.0.2.1":                                                     {"event 3", "event 2", "event 1"},
		"since=2020-03-01&until=2020-03-01":                               {"event 3", "event 2", "event 1"},
		"since=2020-03-01T14:00:01+02:00&until=2020-03-01T12:00:02Z":      {"event 2"},
		"until=2020-02-29":                                                nil,
	} {
		var listed, exported []string
		for _, event := range as[list[auditEvent]](owner.get("/audit-events?"+query), 200).Items {
			listed = append(listed, event.Detail)
		}
		for line := range strings.Lines(owner.get("/audit-events/export?" + query).want(200).Body) {
			exported = append(exported, decode[auditEvent](t, line).Detail)
		}
		equal(t, "the list for "+query, listed, want)
		equal(t, "the export for "+query, exported, want)
	}
	owner.get("/audit-events?since=01/02/2026").invalid("since", "2026-01-31")
	owner.get("/audit-events/export?since=2026-02-01&until=2026-01-01").invalid("until")
	owner.get("/audit-events/export?format=xlsx").invalid("format")
}

func TestTheAuditExportHasEveryEventOnceAcrossItsPages(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	owner.backfill(3000)
	var ids []string
	for line := range strings.Lines(owner.get("/audit-events/export?action=old_action").want(200).Body) {
		ids = append(ids, decode[auditEvent](t, line).ID)
	}
	slices.Reverse(ids)
	equal(t, "whether the newest comes first", slices.IsSorted(ids), true)
	equal(t, "the events, and the distinct ones", []int{len(ids), len(slices.Compact(ids))}, []int{3000, 3000})
}

func TestAnAuditExportThatBreaksOffDoesNotLookWhole(t *testing.T) {
	t.Parallel()
	// It logs a failure, so it has a deployment of its own and reads that log itself.
	s := newInstance(t, usualSettings, outsideStores(t, testkit.Database(t)))
	s.run(t)
	t.Cleanup(func() { _ = s.close() })
	owner := s.administrator(t)
	owner.backfill(1500)
	s.query(t, `UPDATE audit_events SET created_at = 'infinity' WHERE detail = 'event 1'`)
	response, err := (&http.Client{Transport: owner}).Get(s.URL + "/api/v1/audit-events/export")
	must(t, err)
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err == nil || len(body) == 0 {
		t.Errorf("the export ended with %v after %d bytes, want it broken after its first page", err, len(body))
	}
	contains(t, s.log.String(), "export_audit_events")
}

func TestTheAuditExportHoldsNoFormulaAndNoHiddenCharacter(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	names := map[string]string{
		`=1+1`: `'=1+1`, `+1`: `'+1`, `-1`: `'-1`, `@SUM(A1)`: `'@SUM(A1)`, `＝1`: `'＝1`, `a;=1+1;"=2`: `a;'=1+1;'"=2`,
		"a\r\n=1\t=2": `a\u{000D}\u{000A}=1\u{0009}=2`, "Zoë, \"1-1\"\u202e": `Zoë, "1-1"\u{202E}`,
	}
	for name, want := range names {
		query := "?target=" + owner.draft(object{"name": name}).ID
		export := owner.get("/audit-events/export" + query + "&format=csv").want(200)
		contains(t, export.Header.Get("Content-Disposition"), "attachment", `.csv"`)
		rows, err := csv.NewReader(strings.NewReader(export.Body)).ReadAll()
		must(t, err)
		equal(t, "the first and the last column", []string{rows[0][0], rows[0][9], rows[1][9]}, []string{"\uFEFFid", "detail", want})

		line := owner.get("/audit-events/export" + query).Body
		equal(t, "the detail in JSON Lines", decode[auditEvent](t, line).Detail, name)
		lacks(t, line, "\u202e")
	}
}

func TestConsoleKeepsTheAuditFiltersOnOlderPagesAndInTheExport(t *testing.T) {
	t.Parallel()
	owner := shared(t).organization(t)
	owner.backfill(200)
	owner.draft(object{"name": "Support"})
	b := shared(t).browser(t).become(owner)
	b.open("/audit", 200)
	b.press("Its history", 200)
	equal(t, "the events of one agent", evaluate[int](b, `document.querySelectorAll("tbody tr").length`), 1)
	b.press("Clear", 200)
	b.fill("Containing", "event 1")
	b.choose("Outcome", "Done")
	b.press("Filter", 200)
	b.press("Older", 200)
	b.sees("event 149")
	lacks(t, b.text("table"), "event 99")

	address, err := url.Parse(evaluate[string](b, string(b.find("a", "Export CSV"))+".href"))
	must(t, err)
	equal(t, "the lines of the export", strings.Count(owner.page(address.RequestURI()).want(200).Body, "\r\n"), 1+111)
	b.open("/audit?since=2026-02-01&until=2026-01-01", 200)
	b.marks("until")
}
