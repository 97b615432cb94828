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

	"sluice/internal/core/store/db"
	"sluice/internal/servers/catalog"
)

// Report returns the latest check in Markdown. It lists each entry with the sign-in that the entry declares, what the
// check found, and why the entry did not pass.
func (s *Service) Report(ctx context.Context) ([]byte, error) {
	check, err := s.Latest(ctx)
	if err != nil {
		return nil, err
	}
	findings, err := s.db.Findings(ctx, check.Sources)
	if err != nil {
		return nil, fmt.Errorf("list the check's findings: %w", err)
	}
	var report bytes.Buffer
	summary := strings.TrimSpace(check.Summary() + " " + check.Error.String())
	fmt.Fprintf(&report, "# Catalog check\n\nBegun %s. %s\n\n", check.StartedAt.UTC().Format(time.RFC3339), summary)
	report.WriteString("| Entry | Source | Declares | Found | Passed | Tools | Read-only | Note |\n")
	report.WriteString("| --- | --- | --- | --- | --- | --- | --- | --- |\n")
	for _, finding := range findings {
		report.WriteString(reportRow(finding))
	}
	return report.Bytes(), nil
}

func reportRow(finding db.FindingsRow) string {
	declared := finding.Auth
	if finding.Source == catalog.SourceRegistry {
		// A mirrored entry declares no sign-in. Its row holds what a check found.
		declared = ""
	}
	passed := "no"
	note := finding.Detail
	switch {
	case finding.Outcome == "":
		passed = ""
		note = "It has no one address to check."
	case finding.Outcome == busy:
		passed = ""
	case catalog.Passes(finding.Outcome, declared):
		passed = "yes"
		note = ""
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s | %s | %d | %d | %s |\n",
		finding.Key, finding.Source, declared, cmp.Or(finding.Outcome, "not checked"), passed,
		finding.Tools, finding.ReadOnlyTools, markdownEscaper.Replace(note))
}

// markdownEscaper escapes a note, which may name a host or an entry that a stranger chose.
var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, `|`, `\|`, `<`, `\<`, `[`, `\[`, `*`, `\*`, "`", "\\`", "\n", " ",
)

// Summary counts the outcomes in one sentence.
func (c CatalogCheck) Summary() string {
	summary := fmt.Sprintf("%d of %d servers checked", c.Checked, c.Total)
	for _, outcome := range slices.Sorted(maps.Keys(c.Outcomes)) {
		summary += fmt.Sprintf(", %d %s", c.Outcomes[outcome], outcome)
	}
	return summary + "."
}
