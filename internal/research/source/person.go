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

// These match job titles after fold.
var (
	founderTitle = regexp.MustCompile(`\b((co)?found(er|ing partner)|proprietor)\b|^((co|business) )?owner\b`)
	formerTitle  = regexp.MustCompile(`^(former|formerly|ex|retired)\b`)
)

// personCandidate makes a lead of a person's record. It never has an e-mail address or a telephone number, whatever the
// vendor knows.
func (r record) personCandidate(c *Criteria, evidence LeadEvidence) Candidate {
	lead := Lead{
		Source:              LinkedIn,
		Name:                r.cleanText("name"),
		Address:             r.cleanText("address"),
		Country:             r.cleanText("country"),
		Title:               r.cleanText("title"),
		Company:             r.cleanText("company"),
		CompanyDomain:       cleanText(domainOf(r.text("companyDomain"))),
		Seniority:           r.cleanText("seniority"),
		Industry:            r.cleanText("industry"),
		CompanyEmployeeSize: r.cleanText("companyEmployeeSize"),
		Evidence:            evidence,
	}
	if lead.Name == "" || evidence.URL == "" {
		return Candidate{}
	}

	employers, _ := r["currentCompanies"].([]any)
	isListedEmployer := slices.ContainsFunc(employers, func(employer any) bool {
		name, _ := employer.(string)
		return hasWords(name, lead.Company) || hasWords(lead.Company, name)
	})
	lead.FitAssessment = assessFit(c, &lead)
	lead.DataQuality = &DataQuality{EmploymentContext: "unconfirmed", Caveat: qualityCaveat.String()}
	if isListedEmployer {
		lead.DataQuality.EmploymentContext = "consistent"
	}

	title := fold(lead.Title)
	isAtOtherCompany := lead.CompanyDomain != "" && slices.Contains(lead.FitAssessment.Unconfirmed, "companyDomain")
	// Anyone can say that they founded something, so a founder needs a company with a domain or a listing.
	hasProvenCompany := lead.Company != "" && (lead.CompanyDomain != "" || isListedEmployer)
	isUnprovenFounder := founderTitle.MatchString(title) && !hasProvenCompany
	hasLeft := r["isCurrent"] == false || formerTitle.MatchString(title)
	contradictsEmployers := len(employers) > 0 && lead.Company != "" && !isListedEmployer

	verdict := Fit
	switch {
	case c.isOtherCountry(lead.Country), isAtOtherCompany:
		verdict = Filtered
	case isUnprovenFounder, hasLeft, contradictsEmployers:
		verdict = HeldOut
	}
	return Candidate{
		Lead:     lead,
		Verdict:  verdict,
		Identity: "person " + canonicalPage(evidence.URL),
		Alias:    r.alias(LinkedIn, evidence.Attribution),
	}
}

// assessFit sorts the search's filters into those that the lead's own fields confirm, and the rest.
func assessFit(c *Criteria, lead *Lead) *FitAssessment {
	fit := &FitAssessment{Scope: "search_filters", Caveat: fitCaveat.String()}
	valueByFilter := map[string]string{
		"country":             lead.Country,
		"personTitle":         lead.Title,
		"seniority":           lead.Seniority,
		"industry":            lead.Industry,
		"companyEmployeeSize": lead.CompanyEmployeeSize,
	}
	for _, filter := range c.Filters() {
		matches := func(wanted string) bool {
			if filter.Name == "companyDomain" {
				return lead.CompanyDomain != "" && isWithinDomain(lead.CompanyDomain, domainOf(wanted))
			}
			return hasWords(valueByFilter[filter.Name], wanted)
		}
		if slices.ContainsFunc(filter.Values, matches) {
			fit.Matched = append(fit.Matched, filter.Name)
		} else {
			fit.Unconfirmed = append(fit.Unconfirmed, filter.Name)
		}
	}
	return fit
}

// hasWords reports whether text contains the words, whole and in order, in any case and with or without accents.
func hasWords(text, words string) bool {
	words = fold(words)
	return words != "" && strings.Contains(" "+fold(text)+" ", " "+words+" ")
}
