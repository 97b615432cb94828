package source

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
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
	// Records that share either of these are one lead. Both are empty for a record that cannot be told from others.
	Identity, Alias string
}

// End is why a source has no further page.
type End string

// The ends.
const (
	Exhausted End = "source_exhausted"
	// Capped has more, and will not give it.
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

// plain bounds a value from a source.
func plain(text string) string {
	return fmt.Sprintf("%.500s", strings.TrimSpace(strings.ToValidUTF8(text, "\ufffd")))
}

// link is the address if it is a whole one on the web, and else empty.
func link(address string) string {
	address = strings.TrimSpace(address)
	if u, err := url.Parse(address); err != nil || len(address) > 2048 || u.Hostname() == "" || u.User != nil || (u.Scheme != "https" && u.Scheme != "http") {
		return ""
	}
	return address
}

// domainOf takes an address with or without its scheme.
func domainOf(address string) string {
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
}

func within(domain, parent string) bool {
	return domain == parent || strings.HasSuffix(domain, "."+parent)
}

var socialNetworks = []string{"facebook", "instagram", "linkedin", "tiktok", "twitter", "x", "youtube"}

func isSocial(address string) bool {
	domain := domainOf(address)
	return slices.ContainsFunc(socialNetworks, func(network string) bool { return within(domain, network+".com") })
}

// fold reduces text to its words, in lower case and without accents.
func fold(text string) string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f':
			return -1
		case unicode.In(r, unicode.L, unicode.N, unicode.M):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(text))
	return strings.Join(strings.Fields(bare), " ")
}

// place judges a record of a map. Its alias is the same on either map, and for a point and the building around it.
func (c *Criteria) place(id string, l Lead) Candidate {
	if id == "" || l.Name == "" {
		return Candidate{}
	}
	found := Candidate{Lead: l, Verdict: Fit, Identity: string(l.Source) + " " + id}
	if l.Latitude != nil && l.Longitude != nil {
		found.Alias = fmt.Sprintf("%s at %.3f %.3f", fold(l.Name), *l.Latitude, *l.Longitude)
	}
	if c.elsewhere(l.Country) || (on(c.NoWebsite) && l.Website != "") || (on(c.NoEmail) && l.Email != "") ||
		(on(c.NoSocials) && (len(l.Socials) > 0 || isSocial(l.Website))) {
		found.Verdict = Filtered
	}
	return found
}

// elsewhere believes only a country's code.
func (c *Criteria) elsewhere(country string) bool {
	code := strings.Replace(strings.ToUpper(country), "UK", "GB", 1)
	return len(code) == 2 && code != c.Country
}
