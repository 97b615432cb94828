package research

import (
	"context"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store/db"
	"sluice/internal/research/source"
)

// Tariff is what a source's searches cost, in credits.
type Tariff struct {
	CreditsPerRecord    int64 `json:"creditsPerRecord" doc:"For each lead that is delivered."`
	MinimumCredits      int64 `json:"minimumCredits" doc:"For a search that delivers a lead, or is charged for a candidate."`
	CreditsPerCandidate int64 `json:"creditsPerCandidate" doc:"For each new record that is looked at, even if none qualifies."`
	CandidatesPerResult int32 `json:"candidatesPerResult" doc:"Where candidates cost credits, how many are allowed for each lead that is asked for."`
}

var defaultTariffs = map[source.Source]Tariff{
	source.GoogleMaps: {CreditsPerRecord: 1, MinimumCredits: 23},
	source.LinkedIn:   {CreditsPerCandidate: 1},
	source.Shopify:    {CreditsPerRecord: 26},
}

func tariffOf(row *db.ResearchSource) Tariff {
	return Tariff{row.CreditsPerRecord, row.MinimumCredits, row.CreditsPerCandidate, row.CandidatesPerResult}
}

func (t Tariff) price(delivered, candidates int32) int64 {
	ofCandidates := int64(candidates) * t.CreditsPerCandidate
	if delivered == 0 && ofCandidates == 0 {
		return 0
	}
	return max(int64(delivered)*t.CreditsPerRecord+ofCandidates, t.MinimumCredits)
}

// allowance is zero where candidates are free, and so not counted.
func (t Tariff) allowance(leadSource source.Source, results int32) int32 {
	if t.CreditsPerCandidate == 0 {
		return 0
	}
	return leadSource.Reach(results * t.CandidatesPerResult)
}

// Most is the quote for a number of leads.
func (t Tariff) Most(leadSource source.Source, results int32) int64 {
	return t.price(leadSource.Reach(results), t.allowance(leadSource, results))
}

// SearchQuote is the most that a search can cost, and what to expect of it. Its JSON is a stored format.
type SearchQuote struct {
	MaximumCreditsRequired int64                     `json:"maximumCreditsRequired"`
	CandidateAllowance     int32                     `json:"candidateAllowance,omitzero" doc:"How many candidates it may look at and charge for. The number of leads is then only a target."`
	Tariff                 Tariff                    `json:"tariff"`
	Limitations            []i18n.Message            `json:"limitations"`
	ConstraintCoverage     source.ConstraintCoverage `json:"constraintCoverage"`
}

// GetQuote is what Search would answer to a cap that is too low, as a success.
var GetQuote = op.Operation[source.Criteria, SearchQuote]{
	Name: "quote_search", Route: "POST /research/quote", Needs: needs(op.LeadsRead), Rate: op.Research, ReadOnly: true,
	Summary: "Learn the most that a search could cost, and its limitations. This starts nothing.",
}

func (s *Service) getQuote(ctx context.Context, r *op.Request, in source.Criteria) (SearchQuote, error) {
	if err := in.Clean(""); err != nil {
		return SearchQuote{}, err
	}
	leadSource, err := s.available(ctx, s.DB.Queries, r.Actor.OrganizationID, in.Source)
	if err != nil {
		return SearchQuote{}, err
	}
	return quoteOf(&leadSource, &in), nil
}

func quoteOf(leadSource *db.ResearchSource, c *source.Criteria) SearchQuote {
	t := tariffOf(leadSource)
	q := SearchQuote{
		MaximumCreditsRequired: t.Most(c.Source, c.MaxResults), CandidateAllowance: t.allowance(c.Source, c.MaxResults), Tariff: t,
		Limitations: c.Limitations(), ConstraintCoverage: c.Coverage(mappingOf(leadSource)),
	}
	if q.CandidateAllowance > 0 {
		q.Limitations = append(q.Limitations, i18n.New("research.candidates_cost"))
	}
	return q
}

// within refuses a cap that does not cover the quote.
func (q SearchQuote) within(limit int64) error {
	if limit >= q.MaximumCreditsRequired {
		return nil
	}
	refusal := fault.New(fault.BudgetExceeded, "research.limit_too_low", "Cost", q.MaximumCreditsRequired, "Limit", limit)
	refusal.Reason, refusal.Details = "credit_limit_too_low", map[string]any{
		"maximumCreditsRequired": q.MaximumCreditsRequired, "tariff": q.Tariff, "limitations": q.Limitations, "constraintCoverage": q.ConstraintCoverage,
	}
	if q.CandidateAllowance > 0 {
		refusal.Details["candidateAllowance"] = q.CandidateAllowance
	}
	return refusal
}
