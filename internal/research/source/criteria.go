// Package source says what a search for leads may ask, and reads one page of a source's answer as leads. It stores
// nothing.
package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/text/language"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
)

// Source is where leads come from.
type Source string

// The sources.
const (
	GoogleMaps    Source = "google_maps"
	OpenStreetMap Source = "openstreetmap"
	LinkedIn      Source = "linkedin"
	Shopify       Source = "shopify"
)

// Sources lists them all.
func Sources() []Source { return []Source{GoogleMaps, OpenStreetMap, LinkedIn, Shopify} }

// IsMap reports whether a source lists places. The others are a data vendor's, and search whole countries.
func (s Source) IsMap() bool { return s == GoogleMaps || s == OpenStreetMap }

// The geography policies.
const (
	Strict  = "strict"
	Broaden = "allow_country_broaden"
)

// How many leads a search asks for if it does not say, and how many it can.
const (
	DefaultResults = 20
	ResultsLimit   = 300
)

// Term is an item of a list that is searched for.
type Term string

// Schema limits its length, which no tag of the list could.
func (Term) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, MinLength: new(1), MaxLength: new(200)}
}

// PeopleFilters narrow a search for people.
type PeopleFilters struct {
	PersonTitle         []Term `json:"personTitle,omitzero" maxItems:"30"`
	Seniority           []Term `json:"seniority,omitzero" maxItems:"30"`
	Industry            []Term `json:"industry,omitzero" maxItems:"30"`
	CompanyEmployeeSize []Term `json:"companyEmployeeSize,omitzero" maxItems:"30"`
	CompanyDomain       []Term `json:"companyDomain,omitzero" maxItems:"30"`
}

// Lists gives each list by the name of its field.
func (p *PeopleFilters) Lists() map[string]*[]Term {
	return map[string]*[]Term{
		"personTitle":         &p.PersonTitle,
		"seniority":           &p.Seniority,
		"industry":            &p.Industry,
		"companyEmployeeSize": &p.CompanyEmployeeSize,
		"companyDomain":       &p.CompanyDomain,
	}
}

// Criteria are what a search looks for. Their JSON is a stored format.
type Criteria struct {
	Source          Source `json:"source,omitzero" enum:"google_maps,openstreetmap,linkedin,shopify" default:"google_maps"`
	Country         string `json:"country" pattern:"^[A-Z]{2}$" patternDescription:"an uppercase two-letter country code, such as GB" doc:"Such as GB, US or AU."`
	Category        string `json:"category,omitzero" minLength:"1" maxLength:"200" doc:"The map sources need it. Shopify needs it or keyword."`
	Keyword         string `json:"keyword,omitzero" minLength:"1" maxLength:"200"`
	City            string `json:"city,omitzero" minLength:"1" maxLength:"200" doc:"The map sources need it or state."`
	State           string `json:"state,omitzero" minLength:"1" maxLength:"200" doc:"A region within the country."`
	GeographyPolicy string `json:"geographyPolicy,omitzero" enum:"strict,allow_country_broaden" default:"strict" doc:"LinkedIn and Shopify search whole countries. strict refuses a city or a state for them, and allow_country_broaden ignores it: tell the user so."`
	MaxResults      int32  `json:"maxResults,omitzero" minimum:"1" maximum:"300" default:"20"`

	MinRating *float64 `json:"minRating,omitzero" minimum:"0" maximum:"5" doc:"Map sources only."`
	MaxRating *float64 `json:"maxRating,omitzero" minimum:"0" maximum:"5" doc:"Map sources only."`
	NoWebsite *bool    `json:"noWebsite,omitzero" doc:"Map sources only."`
	NoSocials *bool    `json:"noSocials,omitzero" doc:"Map sources only. See constraintCoverage."`
	NoEmail   *bool    `json:"noEmail,omitzero" doc:"Map sources only. See constraintCoverage."`

	LinkedInParams *PeopleFilters `json:"linkedinParams,omitzero" doc:"LinkedIn only."`

	DecisionMakerTitles []Term   `json:"decisionMakerTitles,omitzero" maxItems:"30" doc:"Shopify only."`
	RequiredChannels    []string `json:"requiredChannels,omitzero" maxItems:"3" enum:"email,phone,linkedin" doc:"Shopify only. A wish, not a promise that each store has them."`
}

// Clean fills in defaults, normalizes the criteria so that equal searches have one spelling, and applies the rules that
// the schema cannot state. The field of each problem begins with prefix.
func (c *Criteria) Clean(prefix string) error {
	var problems fault.Fields
	refuse := func(field string, message i18n.Message) { problems.AddFrom(prefix+field, message) }

	c.Source = cmp.Or(c.Source, GoogleMaps)
	c.GeographyPolicy = cmp.Or(c.GeographyPolicy, Strict)
	c.MaxResults = cmp.Or(c.MaxResults, DefaultResults)

	c.checkSourceFields(refuse)
	c.normalize(refuse)
	region, err := language.ParseRegion(c.Country)
	if c.Country == "UK" {
		refuse("country", i18n.New("research_source.uk_is_gb"))
	} else if err != nil || !region.IsCountry() {
		refuse("country", i18n.New("research_source.no_such_country"))
	}
	if strings.EqualFold(c.State, c.Country) {
		refuse("state", i18n.New("research_source.state_is_country"))
	}
	if c.MinRating != nil && c.MaxRating != nil && *c.MinRating > *c.MaxRating {
		refuse("minRating", i18n.New("research_source.ratings_reversed"))
	}
	if len(problems) == 0 {
		c.checkRequiredFields(refuse)
	}
	slices.SortStableFunc(problems, func(a, b fault.Field) int { return strings.Compare(a.Field, b.Field) })
	return problems.Err()
}

// checkSourceFields refuses the fields of another source, even where they would filter nothing.
func (c *Criteria) checkSourceFields(refuse func(field string, message i18n.Message)) {
	mapFields := map[string]bool{
		"minRating": c.MinRating != nil,
		"maxRating": c.MaxRating != nil,
		"noWebsite": c.NoWebsite != nil,
		"noSocials": c.NoSocials != nil,
		"noEmail":   c.NoEmail != nil,
	}
	for field, given := range mapFields {
		if given && !c.Source.IsMap() {
			refuse(field, i18n.New("research_source.only_for_maps"))
		}
	}
	if c.LinkedInParams != nil && c.Source != LinkedIn {
		refuse("linkedinParams", i18n.New("research_source.only_for_linkedin"))
	}
	shopifyFields := map[string]bool{
		"decisionMakerTitles": c.DecisionMakerTitles != nil,
		"requiredChannels":    c.RequiredChannels != nil,
	}
	for field, given := range shopifyFields {
		if given && c.Source != Shopify {
			refuse(field, i18n.New("research_source.only_for_shopify"))
		}
	}
}

// normalize collapses white space, sorts the channels, and drops filters that are off or empty.
func (c *Criteria) normalize(refuse func(field string, message i18n.Message)) {
	cleanWords := func(field, text string) string {
		cleaned := strings.Join(strings.Fields(op.TrimPasted(text)), " ")
		if cleaned == "" && text != "" {
			refuse(field, i18n.New("research_source.only_spaces"))
		}
		return cleaned
	}
	cleanTerms := func(field string, list []Term) (cleaned []Term) {
		for i, term := range list {
			cleaned = append(cleaned, Term(cleanWords(fmt.Sprintf("%s[%d]", field, i), string(term))))
		}
		return cleaned
	}

	c.Category = cleanWords("category", c.Category)
	c.Keyword = cleanWords("keyword", c.Keyword)
	c.City = cleanWords("city", c.City)
	c.State = cleanWords("state", c.State)
	c.DecisionMakerTitles = cleanTerms("decisionMakerTitles", c.DecisionMakerTitles)
	c.RequiredChannels = slices.Compact(slices.Sorted(slices.Values(c.RequiredChannels)))
	for _, flag := range []**bool{&c.NoWebsite, &c.NoSocials, &c.NoEmail} {
		if !isSet(*flag) {
			*flag = nil
		}
	}
	if c.LinkedInParams == nil {
		return
	}
	termCount := 0
	for field, list := range c.LinkedInParams.Lists() {
		*list = cleanTerms("linkedinParams."+field, *list)
		termCount += len(*list)
	}
	if termCount == 0 {
		c.LinkedInParams = nil
	}
}

// checkRequiredFields makes sure that the search says what to look for, and where, in a way that its source supports.
func (c *Criteria) checkRequiredFields(refuse func(field string, message i18n.Message)) {
	placeField := ""
	if c.City != "" {
		placeField = "city"
	} else if c.State != "" {
		placeField = "state"
	}
	switch {
	case c.Source.IsMap() && c.Category == "":
		refuse("category", i18n.New("research_source.category_empty"))
	case c.Source == Shopify && c.Category == "" && c.Keyword == "":
		refuse("category", i18n.New("research_source.subject_empty"))
	}
	switch {
	case c.Source.IsMap() && placeField == "":
		refuse("city", i18n.New("research_source.place_empty"))
	case !c.Source.IsMap() && placeField != "" && c.GeographyPolicy == Strict:
		refuse(placeField, i18n.New("research_source.city_unsupported"))
	}
}

func isSet(flag *bool) bool { return flag != nil && *flag }

// Filter is one thing that a search asks of its leads.
type Filter struct {
	Name string
	// Values is empty for a filter that is only on or off.
	Values []string
}

// Filters lists the filters that the criteria set. The criteria must have been cleaned.
func (c *Criteria) Filters() (given []Filter) {
	add := func(name string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			given = append(given, Filter{name, values})
		}
	}
	addFlag := func(name string, flag *bool) {
		if isSet(flag) {
			given = append(given, Filter{Name: name})
		}
	}

	add("category", c.Category)
	add("keyword", c.Keyword)
	add("city", c.City)
	add("state", c.State)
	add("country", c.Country)
	if c.MinRating != nil {
		add("minRating", fmt.Sprint(*c.MinRating))
	}
	if c.MaxRating != nil {
		add("maxRating", fmt.Sprint(*c.MaxRating))
	}
	addFlag("noWebsite", c.NoWebsite)
	addFlag("noSocials", c.NoSocials)
	addFlag("noEmail", c.NoEmail)
	lists := c.people().Lists()
	for _, name := range PeopleFields() {
		add(name, Texts(*lists[name])...)
	}
	add("decisionMakerTitles", Texts(c.DecisionMakerTitles)...)
	add("requiredChannels", c.RequiredChannels...)
	return given
}

// PeopleFields names the lists of PeopleFilters, in order.
func PeopleFields() []string {
	return []string{"personTitle", "seniority", "industry", "companyEmployeeSize", "companyDomain"}
}

func (c *Criteria) people() *PeopleFilters { return cmp.Or(c.LinkedInParams, &PeopleFilters{}) }

// Texts is terms as plain strings.
func Texts(terms []Term) []string { return op.Map(terms, func(t Term) string { return string(t) }) }
