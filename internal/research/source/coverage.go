package source

// ConstraintCoverage says which of a search's filters can be relied on.
type ConstraintCoverage struct {
	Enforced      []string          `json:"enforced" doc:"Filters that every delivered record meets, by what its source says of it."`
	NotGuaranteed []string          `json:"notGuaranteed" doc:"Filters that a delivered record may fail."`
	Notes         map[string]string `json:"notes" doc:"How each filter is applied."`
}

type treatment struct {
	enforced bool
	note     string
}

var (
	inQuery       = treatment{false, "It is part of the text query, and Google decides what matches."}
	rated         = treatment{true, "Places outside the range are dropped, and so are those without a rating."}
	anyRating     = treatment{false, "The range is 0 to 5, so no place is dropped, not even one without a rating."}
	aroundCity    = treatment{false, "The city is looked for in this state, and only the city's boundary filters places. One that crosses or touches the border brings places from beyond it."}
	unrated       = treatment{false, "OpenStreetMap has no ratings, so it is ignored."}
	bounded       = treatment{true, "Only places that reach into a boundary of this name are found."}
	unlisted      = treatment{true, "Places whose listing has one are dropped. A business may have one that is not listed."}
	byVendor      = treatment{false, "It is passed to the vendor, which decides what matches."}
	notPassed     = treatment{false, "The source's mapping does not pass it to the vendor."}
	broadened     = treatment{false, "It is ignored, and the whole country is searched."}
	contradiction = " Records that say otherwise are dropped."
)

var treatments = map[Source]map[string]treatment{
	GoogleMaps: {
		"category": inQuery, "keyword": inQuery, "city": inQuery, "state": inQuery, "country": {false, inQuery.note + contradiction},
		"minRating": rated, "maxRating": rated, "noWebsite": unlisted,
		"noSocials": {false, "Google lists no social profiles. Only places whose website is one are dropped."},
		"noEmail":   {false, "Google lists no e-mail addresses, so it is ignored."},
	},
	OpenStreetMap: {
		"category": {true, "It is matched against OpenStreetMap's English tags, such as dentist or shop=bakery."},
		"keyword":  {true, "The name must contain it."}, "city": bounded, "state": bounded,
		"country":   {false, "The boundary is looked for in this country, and one of that name just across the border matches too." + contradiction},
		"minRating": unrated, "maxRating": unrated, "noWebsite": unlisted, "noSocials": unlisted, "noEmail": unlisted,
	},
}

// Coverage is that of clean criteria. The mapping counts only for a vendor's source.
func (c *Criteria) Coverage(m VendorMapping) ConstraintCoverage {
	coverage := ConstraintCoverage{Notes: map[string]string{}}
	for _, filter := range c.Filters() {
		t := treatments[c.Source][filter.Name]
		switch _, _, narrowed := c.ratings(); {
		case !c.Source.IsMap():
			t = m.treatment(c, filter.Name)
		case t == rated && !narrowed:
			t = anyRating
		case t == bounded && filter.Name == "state" && c.City != "":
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
		t.note += contradiction
	case "requiredChannels":
		t.note += " Stores that lack one are still delivered and charged for."
	}
	return t
}

// Caveats hold for every search of a source.
func (s Source) Caveats() []string {
	return append(map[Source][]string{
		GoogleMaps:    {"Google gives at most 60 results for one query, before any are filtered out. To get more, search smaller areas."},
		OpenStreetMap: {"Volunteers write OpenStreetMap, so businesses and their contact details are often missing.", "One search reads at most 2,000 places."},
		LinkedIn:      {fitCaveat, qualityCaveat, "Sparse founder claims and inconsistent employment are held out, and no contact details are looked up."},
		Shopify:       {"Each store is charged for once, with or without contact details."},
	}[s], "Leads are unverified, and finding few or none does not prove that there are no more.")
}

// Limitations are the source's caveats, after any that these criteria bring.
func (c *Criteria) Limitations() (all []string) {
	if !c.Source.IsMap() && c.City+c.State != "" {
		all = append(all, "The search was broadened to the whole country, so leads can be outside the city or state.")
	}
	if c.Source == GoogleMaps && c.MaxResults > PlacesLimit {
		all = append(all, "This search asks for more leads than the source can give.")
	}
	return append(all, c.Source.Caveats()...)
}
