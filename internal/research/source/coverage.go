package source

import "sluice/internal/core/i18n"

// ConstraintCoverage says which of a search's filters can be relied on.
type ConstraintCoverage struct {
	Enforced      []string                `json:"enforced" doc:"Filters that every delivered record meets, by what its source says of it."`
	NotGuaranteed []string                `json:"notGuaranteed" doc:"Filters that a delivered record may fail."`
	Notes         map[string]i18n.Message `json:"notes" doc:"How each filter is applied."`
}

type treatment struct {
	enforced bool
	note     i18n.Message
}

var (
	inQuery       = treatment{false, i18n.New("research_source.in_query")}
	rated         = treatment{true, i18n.New("research_source.rated")}
	anyRating     = treatment{false, i18n.New("research_source.any_rating")}
	aroundCity    = treatment{false, i18n.New("research_source.around_city")}
	unrated       = treatment{false, i18n.New("research_source.unrated")}
	bounded       = treatment{true, i18n.New("research_source.bounded")}
	unlisted      = treatment{true, i18n.New("research_source.unlisted")}
	byVendor      = treatment{false, i18n.New("research_source.by_vendor")}
	notPassed     = treatment{false, i18n.New("research_source.not_passed")}
	broadened     = treatment{false, i18n.New("research_source.broadened")}
	contradiction = i18n.New("research_source.contradiction")
)

var treatments = map[Source]map[string]treatment{
	GoogleMaps: {
		"category": inQuery, "keyword": inQuery, "city": inQuery, "state": inQuery, "country": {false, i18n.Join(inQuery.note, contradiction)},
		"minRating": rated, "maxRating": rated, "noWebsite": unlisted,
		"noSocials": {false, i18n.New("research_source.google_no_socials")},
		"noEmail":   {false, i18n.New("research_source.google_no_email")},
	},
	OpenStreetMap: {
		"category": {true, i18n.New("research_source.osm_tags")},
		"keyword":  {true, i18n.New("research_source.in_name")}, "city": bounded, "state": bounded,
		"country":   {false, i18n.Join(i18n.New("research_source.osm_country"), contradiction)},
		"minRating": unrated, "maxRating": unrated, "noWebsite": unlisted, "noSocials": unlisted, "noEmail": unlisted,
	},
}

// Coverage is that of clean criteria. The mapping counts only for a vendor's source.
func (c *Criteria) Coverage(m VendorMapping) ConstraintCoverage {
	coverage := ConstraintCoverage{Notes: map[string]i18n.Message{}}
	for _, filter := range c.Filters() {
		t := treatments[c.Source][filter.Name]
		switch _, _, narrowed := c.ratings(); {
		case !c.Source.IsMap():
			t = m.treatment(c, filter.Name)
		case t.is(rated) && !narrowed:
			t = anyRating
		case t.is(bounded) && filter.Name == "state" && c.City != "":
			t = aroundCity
		}
		if coverage.Notes[filter.Name] = t.note; t.enforced {
			coverage.Enforced = append(coverage.Enforced, filter.Name)
		} else {
			coverage.NotGuaranteed = append(coverage.NotGuaranteed, filter.Name)
		}
	}
	return coverage
}

func (m VendorMapping) treatment(c *Criteria, filter string) treatment {
	if filter == "city" || filter == "state" {
		return broadened
	}
	t := notPassed
	if m.passes(c, filter) {
		t = byVendor
	}
	switch filter {
	case "country", "companyDomain":
		t.note = i18n.Join(t.note, contradiction)
	case "requiredChannels":
		t.note = i18n.Join(t.note, i18n.New("research_source.channels_not_enforced"))
	}
	return t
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
	if !c.Source.IsMap() && c.City+c.State != "" {
		all = append(all, i18n.New("research_source.was_broadened"))
	}
	if c.Source == GoogleMaps && c.MaxResults > PlacesLimit {
		all = append(all, i18n.New("research_source.beyond_reach"))
	}
	return append(all, c.Source.Caveats()...)
}

func (t treatment) is(other treatment) bool { return t.note.Equal(other.note) }
