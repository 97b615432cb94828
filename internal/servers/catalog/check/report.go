package check

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"sluice/internal/servers/catalog"
)

// Report is the latest check in Markdown: each entry with what it declares, what was found, and why it did not pass.
func (s *Service) Report(ctx context.Context) ([]byte, error) {
	check, err := s.Latest(ctx)
	if err != nil {
		return nil, err
	}
	findings, err := s.db.Findings(ctx, check.Sources)
	var report bytes.Buffer
	fmt.Fprintf(&report, "# Catalog check\n\nBegun %s. %s\n\n", check.StartedAt.UTC().Format(time.RFC3339), strings.TrimSpace(check.Summary()+" "+check.Error))
	report.WriteString("| Entry | Source | Declares | Found | Passed | Tools | Read-only | Note |\n| --- | --- | --- | --- | --- | --- | --- | --- |\n")
	for _, f := range findings {
		declared, passed := f.Auth, "no"
		if f.Source == catalog.SourceRegistry {
			declared = ""
		}
		switch outcome := f.Outcome; {
		case outcome == "":
			passed = ""
			f.Detail = "It has no one address to check."
		case outcome == busy:
			passed = ""
		case catalog.Passes(outcome, declared):
			passed, f.Detail = "yes", ""
		}
		fmt.Fprintf(&report, "| `%s` | %s | %s | %s | %s | %d | %d | %s |\n",
			f.Key, f.Source, declared, cmp.Or(f.Outcome, "not checked"), passed, f.Tools, f.ReadOnlyTools, markup.Replace(f.Detail))
	}
	return report.Bytes(), err
}

// markup escapes a note, which may name a host or an entry that a stranger chose.
var markup = strings.NewReplacer(`\`, `\\`, `|`, `\|`, `<`, `\<`, `[`, `\[`, `*`, `\*`, "`", "\\`", "\n", " ")

// Summary counts the outcomes in one sentence.
func (c CatalogCheck) Summary() string {
	summary := fmt.Sprintf("%d of %d servers checked", c.Checked, c.Total)
	for _, outcome := range slices.Sorted(maps.Keys(c.Outcomes)) {
		summary += fmt.Sprintf(", %d %s", c.Outcomes[outcome], outcome)
	}
	return summary + "."
}
