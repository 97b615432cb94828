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

func tariffOf(settings *db.ResearchSource) Tariff {
	return Tariff{
		CreditsPerRecord:    settings.CreditsPerRecord,
		MinimumCredits:      settings.MinimumCredits,
		CreditsPerCandidate: settings.CreditsPerCandidate,
		CandidatesPerResult: settings.CandidatesPerResult,
	}
}

// price returns the cost of a search that delivered so many leads, and was billed for so many candidates. The minimum
// does not apply to a search that delivered nothing and owes nothing for candidates.
func (t Tariff) price(delivered, candidates int32) int64 {
	candidateCost := int64(candidates) * t.CreditsPerCandidate
	if delivered == 0 && candidateCost == 0 {
		return 0
	}
	return max(int64(delivered)*t.CreditsPerRecord+candidateCost, t.MinimumCredits)
}

// candidateAllowance returns how many candidates a search for a number of leads may be billed for. It is zero where
// candidates are free, because they are then not counted.
func (t Tariff) candidateAllowance(name source.Source, results int32) int32 {
	if t.CreditsPerCandidate == 0 {
		return 0
	}
	return name.Reach(results * t.CandidatesPerResult)
}

// MaxCost returns the most that a search for a number of leads can cost, which is the search's quote.
func (t Tariff) MaxCost(name source.Source, results int32) int64 {
	return t.price(name.Reach(results), t.candidateAllowance(name, results))
}

// SearchQuote is the most that a search can cost, and what to expect of it. Its JSON is a stored format.
type SearchQuote struct {
	MaximumCreditsRequired int64                     `json:"maximumCreditsRequired"`
	CandidateAllowance     int32                     `json:"candidateAllowance,omitzero" doc:"How many candidates it may look at and charge for. The number of leads is then only a target."`
	Tariff                 Tariff                    `json:"tariff"`
	Limitations            []i18n.Message            `json:"limitations"`
	ConstraintCoverage     source.ConstraintCoverage `json:"constraintCoverage"`
}

// GetQuote gives a search's quote. Search gives the same facts in its refusal of a cap that is too low.
var GetQuote = op.Operation[source.Criteria, SearchQuote]{
	Name:     "quote_search",
	Route:    "POST /research/quote",
	Needs:    needs(LeadsRead),
	Rate:     ToolRate,
	ReadOnly: true,
	Summary:  "Learn the most that a search could cost, and its limitations. This starts nothing.",
}

func (s *Service) getQuote(ctx context.Context, r *op.Request, in source.Criteria) (SearchQuote, error) {
	if err := in.Clean(""); err != nil {
		return SearchQuote{}, err
	}
	settings, err := s.availableSource(ctx, s.DB.Queries, r.Actor.OrganizationID, in.Source)
	if err != nil {
		return SearchQuote{}, err
	}
	return quoteOf(&settings, &in), nil
}

func quoteOf(settings *db.ResearchSource, criteria *source.Criteria) SearchQuote {
	tariff := tariffOf(settings)
	quote := SearchQuote{
		MaximumCreditsRequired: tariff.MaxCost(criteria.Source, criteria.MaxResults),
		CandidateAllowance:     tariff.candidateAllowance(criteria.Source, criteria.MaxResults),
		Tariff:                 tariff,
		Limitations:            criteria.Limitations(),
		ConstraintCoverage:     criteria.Coverage(mappingOf(settings)),
	}
	if quote.CandidateAllowance > 0 {
		quote.Limitations = append(quote.Limitations, i18n.New("research.candidates_cost"))
	}
	return quote
}

// checkCap refuses a cap of credits that does not cover the quote. The refusal carries the quote.
func (q SearchQuote) checkCap(limit int64) error {
	if limit >= q.MaximumCreditsRequired {
		return nil
	}
	refusal := fault.New(fault.BudgetExceeded, "research.limit_too_low", "Cost", q.MaximumCreditsRequired, "Limit", limit)
	refusal.Reason = "credit_limit_too_low"
	refusal.Details = map[string]any{
		"maximumCreditsRequired": q.MaximumCreditsRequired,
		"tariff":                 q.Tariff,
		"limitations":            q.Limitations,
		"constraintCoverage":     q.ConstraintCoverage,
	}
	if q.CandidateAllowance > 0 {
		refusal.Details["candidateAllowance"] = q.CandidateAllowance
	}
	return refusal
}
