package source

import (
	"fmt"
	"strings"
	"time"
)

// Lead is a place, a person or a store, with only what its source said of it. Its JSON is a stored format.
type Lead struct {
	Source      Source   `json:"source"`
	Name        string   `json:"name"`
	Category    string   `json:"category,omitzero"`
	Address     string   `json:"address,omitzero"`
	Country     string   `json:"country,omitzero"`
	Latitude    *float64 `json:"latitude,omitzero"`
	Longitude   *float64 `json:"longitude,omitzero"`
	Website     string   `json:"website,omitzero"`
	Phone       string   `json:"phone,omitzero"`
	Email       string   `json:"email,omitzero"`
	Socials     []string `json:"socials,omitzero"`
	Rating      *float64 `json:"rating,omitzero"`
	ReviewCount int64    `json:"reviewCount,omitzero"`

	Title               string `json:"title,omitzero" doc:"A person's, or that of a store's contact."`
	Company             string `json:"company,omitzero"`
	CompanyDomain       string `json:"companyDomain,omitzero"`
	Seniority           string `json:"seniority,omitzero"`
	Industry            string `json:"industry,omitzero"`
	CompanyEmployeeSize string `json:"companyEmployeeSize,omitzero"`

	ContactName     string   `json:"contactName,omitzero"`
	MissingChannels []string `json:"missingChannels,omitzero" doc:"Those of requiredChannels that the store's record lacks."`

	Evidence      LeadEvidence   `json:"evidence"`
	FitScore      *float64       `json:"fitScore" doc:"Always null: Sluice does not judge a lead."`
	FitAssessment *FitAssessment `json:"fitAssessment,omitzero" doc:"For a person."`
	DataQuality   *DataQuality   `json:"dataQuality,omitzero" doc:"For a person."`
}

// LeadEvidence is where a lead can be checked.
type LeadEvidence struct {
	URL         string    `json:"url"`
	SeenAt      time.Time `json:"seenAt" doc:"When the source gave the record, which may itself be older."`
	Attribution string    `json:"attribution" doc:"Show it wherever the lead is shown."`
}

// Verdict is what becomes of a record that is not a duplicate.
type Verdict int

// The verdicts.
const (
	// HeldOut lacks a name or evidence, has closed down, or contradicts itself.
	HeldOut Verdict = iota
	// Filtered fails one of the search's filters.
	Filtered
	Fit
)

// Candidate is one record of a page.
type Candidate struct {
	Lead
	Verdict Verdict
	// Identity and Alias find duplicates: records that share either are one lead. Both are empty for a record that
	// cannot be
	// told from others.
	Identity, Alias string
}

// End is why a source has no further page.
type End string

// The ends.
const (
	Exhausted End = "source_exhausted"
	// Capped means that the source has more records, and will not give them.
	Capped      End = "source_limit"
	UnknownArea End = "area_not_found"
)

// Page is one answer of a source.
type Page struct {
	Candidates []Candidate
	// Cursor asks for the next page, unless there is an End.
	Cursor string
	End    End
}

// placeCandidate applies the filters that both map sources have. The candidate's alias is the same on either map, and for
// a point and the building around it.
func (c *Criteria) placeCandidate(id string, lead Lead) Candidate {
	if id == "" || lead.Name == "" {
		return Candidate{}
	}
	candidate := Candidate{Lead: lead, Verdict: Fit, Identity: string(lead.Source) + " " + id}
	if lead.Latitude != nil && lead.Longitude != nil {
		candidate.Alias = fmt.Sprintf("%s at %.3f %.3f", fold(lead.Name), *lead.Latitude, *lead.Longitude)
	}
	hasSocials := len(lead.Socials) > 0 || isSocial(lead.Website)
	hasUnwantedContact := (isSet(c.NoWebsite) && lead.Website != "") ||
		(isSet(c.NoEmail) && lead.Email != "") ||
		(isSet(c.NoSocials) && hasSocials)
	if hasUnwantedContact || c.isOtherCountry(lead.Country) {
		candidate.Verdict = Filtered
	}
	return candidate
}

// isOtherCountry reports whether a record is outside the searched country. It judges only a two-letter code, and never a
// country's name.
func (c *Criteria) isOtherCountry(country string) bool {
	code := strings.Replace(strings.ToUpper(country), "UK", "GB", 1)
	return len(code) == 2 && code != c.Country
}
