package source

import "sluice/internal/core/i18n"

// ConstraintCoverage says which of a search's filters can be relied on.
type ConstraintCoverage struct {
	Enforced      []string                `json:"enforced" doc:"Filters that every delivered record meets, by what its source says of it."`
	NotGuaranteed []string                `json:"notGuaranteed" doc:"Filters that a delivered record may fail."`
	Notes         map[string]i18n.Message `json:"notes" doc:"How each filter is applied."`
}

// filterHandling says whether a source enforces a filter, and how it applies the filter.
type filterHandling struct {
	enforced bool
	note     i18n.Message
}

var (
	inQuery       = filterHandling{false, i18n.New("research_source.in_query")}
	rated         = filterHandling{true, i18n.New("research_source.rated")}
	anyRating     = filterHandling{false, i18n.New("research_source.any_rating")}
	aroundCity    = filterHandling{false, i18n.New("research_source.around_city")}
	unrated       = filterHandling{false, i18n.New("research_source.unrated")}
	bounded       = filterHandling{true, i18n.New("research_source.bounded")}
	unlisted      = filterHandling{true, i18n.New("research_source.unlisted")}
	byVendor      = filterHandling{false, i18n.New("research_source.by_vendor")}
	notPassed     = filterHandling{false, i18n.New("research_source.not_passed")}
	broadened     = filterHandling{false, i18n.New("research_source.broadened")}
	contradiction = i18n.New("research_source.contradiction")
)

var mapFilterHandling = map[Source]map[string]filterHandling{
	GoogleMaps: {
		"category":  inQuery,
		"keyword":   inQuery,
		"city":      inQuery,
		"state":     inQuery,
		"country":   {false, i18n.Join(inQuery.note, contradiction)},
		"minRating": rated,
		"maxRating": rated,
		"noWebsite": unlisted,
		"noSocials": {false, i18n.New("research_source.google_no_socials")},
		"noEmail":   {false, i18n.New("research_source.google_no_email")},
	},
	OpenStreetMap: {
		"category":  {true, i18n.New("research_source.osm_tags")},
		"keyword":   {true, i18n.New("research_source.in_name")},
		"city":      bounded,
		"state":     bounded,
		"country":   {false, i18n.Join(i18n.New("research_source.osm_country"), contradiction)},
		"minRating": unrated,
		"maxRating": unrated,
		"noWebsite": unlisted,
		"noSocials": unlisted,
		"noEmail":   unlisted,
	},
}

// Coverage says how the source applies each filter. The criteria must have been cleaned. The mapping is used only for a
// data vendor's source.
func (c *Criteria) Coverage(m VendorMapping) ConstraintCoverage {
	coverage := ConstraintCoverage{Notes: map[string]i18n.Message{}}
	for _, filter := range c.Filters() {
		var handling filterHandling
		if c.Source.IsMap() {
			handling = c.mapHandlingOf(filter.Name)
		} else {
			handling = m.handlingOf(c, filter.Name)
		}
		coverage.Notes[filter.Name] = handling.note
		if handling.enforced {
			coverage.Enforced = append(coverage.Enforced, filter.Name)
		} else {
			coverage.NotGuaranteed = append(coverage.NotGuaranteed, filter.Name)
		}
	}
	return coverage
}

// mapHandlingOf says how a map source applies a filter, given the rest of the criteria.
func (c *Criteria) mapHandlingOf(filter string) filterHandling {
	handling := mapFilterHandling[c.Source][filter]
	_, _, limitsRating := c.ratingRange()
	switch {
	case handling.is(rated) && !limitsRating:
		return anyRating
	case handling.is(bounded) && filter == "state" && c.City != "":
		return aroundCity
	default:
		return handling
	}
}

func (m VendorMapping) handlingOf(c *Criteria, filter string) filterHandling {
	if filter == "city" || filter == "state" {
		return broadened
	}
	handling := notPassed
	if m.usesFilter(c, filter) {
		handling = byVendor
	}
	switch filter {
	case "country", "companyDomain":
		handling.note = i18n.Join(handling.note, contradiction)
	case "requiredChannels":
		handling.note = i18n.Join(handling.note, i18n.New("research_source.channels_not_enforced"))
	}
	return handling
}

// Caveats hold for every search of a source.
func (s Source) Caveats() []i18n.Message {
	return append(map[Source][]i18n.Message{
		GoogleMaps:    {i18n.New("research_source.google_limit")},
		OpenStreetMap: {i18n.New("research_source.osm_incomplete"), i18n.New("research_source.osm_limit")},
		LinkedIn:      {fitCaveat, qualityCaveat, i18n.New("research_source.people_held_out")},
		Shopify:       {i18n.New("research_source.store_charged_once")},
	}[s], i18n.New("research_source.unverified"))
}

// Limitations are the source's caveats, after any that these criteria bring.
func (c *Criteria) Limitations() (all []i18n.Message) {
	namesPlace := c.City != "" || c.State != ""
	if namesPlace && !c.Source.IsMap() {
		all = append(all, i18n.New("research_source.was_broadened"))
	}
	if c.Source == GoogleMaps && c.MaxResults > PlacesLimit {
		all = append(all, i18n.New("research_source.beyond_reach"))
	}
	return append(all, c.Source.Caveats()...)
}

func (t filterHandling) is(other filterHandling) bool { return t.note.Equal(other.note) }
