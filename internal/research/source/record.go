package source

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/cel"
)

// record is what the mapping made of an item.
type record map[string]any

// RecordFields lists the fields that a source's mapping can give a record.
func (s Source) RecordFields() []string {
	if s == LinkedIn {
		return []string{
			"id", "url", "name", "country", "address", "title", "company", "companyDomain", "seniority", "industry",
			"companyEmployeeSize", "currentCompanies", "isCurrent",
		}
	}
	return []string{
		"id", "url", "name", "country", "address", "website", "category", "email", "phone", "linkedin",
		"contactName", "title",
	}
}

func readRecord(program cel.Program, item any, source Source) (record, error) {
	value, _, err := program.Eval(map[string]any{"item": item})
	if err != nil {
		return nil, err
	}
	fields, err := toJSONObject(value)
	if err != nil {
		return nil, err
	}
	known := source.RecordFields()
	for name := range fields {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("a lead of this source has no field %s", name)
		}
	}
	return fields, nil
}

func (r record) text(name string) string {
	switch value := r[name].(type) {
	case string:
		return strings.TrimSpace(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

func (r record) cleanText(name string) string { return cleanText(r.text(name)) }

// alias is built from the vendor's own id, which recognizes a lead after its URL has changed.
func (r record) alias(source Source, vendor string) string {
	if r.text("id") == "" {
		return ""
	}
	return fmt.Sprintf("%s of %s: %s", source, vendor, r.text("id"))
}

// storeCandidate makes a lead of a store's record, identified by its domain. A store that lacks some of the required
// channels still fits, and lists them as missing.
func (r record) storeCandidate(c *Criteria, evidence LeadEvidence) Candidate {
	domain := domainOf(r.text("website"))
	if evidence.URL == "" && strings.Contains(domain, ".") {
		evidence.URL = validLink("https://" + domain)
	}
	lead := Lead{
		Source:      Shopify,
		Name:        cmp.Or(r.cleanText("name"), cleanText(domain)),
		Category:    r.cleanText("category"),
		Address:     r.cleanText("address"),
		Country:     r.cleanText("country"),
		Website:     r.cleanText("website"),
		Email:       r.cleanText("email"),
		Phone:       r.cleanText("phone"),
		ContactName: r.cleanText("contactName"),
		Title:       r.cleanText("title"),
		Evidence:    evidence,
	}
	if lead.Name == "" || evidence.URL == "" {
		return Candidate{}
	}
	if profile := r.cleanText("linkedin"); profile != "" {
		lead.Socials = []string{profile}
	}
	for _, channel := range c.RequiredChannels {
		if r.text(channel) == "" {
			lead.MissingChannels = append(lead.MissingChannels, channel)
		}
	}

	candidate := Candidate{
		Lead:     lead,
		Verdict:  Fit,
		Identity: "store " + cmp.Or(domain, canonicalPage(evidence.URL)),
		Alias:    r.alias(Shopify, evidence.Attribution),
	}
	if c.isOtherCountry(lead.Country) {
		candidate.Verdict = Filtered
	}
	return candidate
}

// canonicalPage gives one spelling to the ways of writing a page's address. LinkedIn serves the same profile under each
// country's subdomain, and ignores the query.
func canonicalPage(address string) string {
	u, _ := url.Parse(address) // validLink has accepted it.
	domain := domainOf(address)
	path := strings.TrimRight(u.Path, "/")
	if isWithinDomain(domain, "linkedin.com") {
		return "linkedin.com" + strings.ToLower(path)
	}
	return strings.TrimSuffix(domain+path+"?"+u.RawQuery, "?")
}
