package source

import (
	"regexp"
	"slices"
	"strings"

	"sluice/internal/core/i18n"
)

// FitAssessment says how little is known of a person's fit.
type FitAssessment struct {
	Scope       string   `json:"scope" enum:"search_filters"`
	Matched     []string `json:"matched" doc:"The filters that the record's own words meet."`
	Unconfirmed []string `json:"unconfirmed" doc:"Those that only the vendor's choice of this record speaks for."`
	Caveat      string   `json:"caveat"`
}

// DataQuality describes what the vendor says of a person's employment.
type DataQuality struct {
	EmploymentContext     string `json:"employmentContext" enum:"consistent,unconfirmed" doc:"consistent if the vendor also lists the company as a current employer."`
	IndependentlyVerified bool   `json:"independentlyVerified" doc:"Always false."`
	Caveat                string `json:"caveat"`
}

var (
	fitCaveat     = i18n.New("research_source.fit_caveat")
	qualityCaveat = i18n.New("research_source.quality_caveat")
)

// These read folded titles.
var (
	founder = regexp.MustCompile(`\b((co)?found(er|ing partner)|proprietor)\b|^((co|business) )?owner\b`)
	former  = regexp.MustCompile(`^(former|formerly|ex|retired)\b`)
)

// person has no e-mail address and no telephone number, whatever the vendor knows.
func (r record) person(c *Criteria, evidence LeadEvidence) Candidate {
	l := Lead{
		Source: LinkedIn, Name: r.plain("name"), Address: r.plain("address"), Country: r.plain("country"), Title: r.plain("title"), Company: r.plain("company"),
		CompanyDomain: plain(domainOf(r.text("companyDomain"))), Seniority: r.plain("seniority"), Industry: r.plain("industry"),
		CompanyEmployeeSize: r.plain("companyEmployeeSize"), Evidence: evidence,
	}
	if l.Name == "" || evidence.URL == "" {
		return Candidate{}
	}
	employers, _ := r["currentCompanies"].([]any)
	listed := slices.ContainsFunc(employers, func(employer any) bool {
		name, _ := employer.(string)
		return hasWords(name, l.Company) || hasWords(l.Company, name)
	})
	l.FitAssessment, l.DataQuality = assess(c, &l), &DataQuality{EmploymentContext: "unconfirmed", Caveat: qualityCaveat.String()}
	if listed {
		l.DataQuality.EmploymentContext = "consistent"
	}

	found := Candidate{Lead: l, Verdict: Fit, Identity: "person " + pageOf(evidence.URL), Alias: r.alias(LinkedIn, evidence.Attribution)}
	title := fold(l.Title)
	switch {
	case c.elsewhere(l.Country), l.CompanyDomain != "" && slices.Contains(l.FitAssessment.Unconfirmed, "companyDomain"):
		found.Verdict = Filtered
	case founder.MatchString(title) && (l.Company == "" || (l.CompanyDomain == "" && !listed)):
		// Anyone can say that they founded something. This one has nothing to show for it.
		found.Verdict = HeldOut
	case r["isCurrent"] == false, former.MatchString(title), len(employers) > 0 && l.Company != "" && !listed:
		found.Verdict = HeldOut
	}
	return found
}

func assess(c *Criteria, l *Lead) *FitAssessment {
	fit := &FitAssessment{Scope: "search_filters", Caveat: fitCaveat.String()}
	says := map[string]string{
		"country": l.Country, "personTitle": l.Title, "seniority": l.Seniority, "industry": l.Industry, "companyEmployeeSize": l.CompanyEmployeeSize,
	}
	for _, filter := range c.Filters() {
		if slices.ContainsFunc(filter.Values, func(wanted string) bool {
			if filter.Name == "companyDomain" {
				return l.CompanyDomain != "" && within(l.CompanyDomain, domainOf(wanted))
			}
			return hasWords(says[filter.Name], wanted)
		}) {
			fit.Matched = append(fit.Matched, filter.Name)
		} else {
			fit.Unconfirmed = append(fit.Unconfirmed, filter.Name)
		}
	}
	return fit
}

func hasWords(text, words string) bool {
	words = fold(words)
	return words != "" && strings.Contains(" "+fold(text)+" ", " "+words+" ")
}
