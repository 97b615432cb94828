package research

import (
	"fmt"
	"net/url"
	"strings"

	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/research/source"
)

// readCriteria takes the controls whose names begin with the prefix. A form has only those of its source.
func readCriteria(f *ui.Form, prefix string) source.Criteria {
	word := func(name string) string { return op.TrimPasted(f.Get(prefix + name)) }
	flag := func(name string) *bool {
		if f.Checked(prefix + name) {
			return new(true)
		}
		return nil
	}
	lines := func(name string) (terms []source.Term) {
		for line := range strings.Lines(f.Text(prefix + name)) {
			if term := op.TrimPasted(line); term != "" {
				terms = append(terms, source.Term(term))
			}
		}
		return terms
	}
	c := source.Criteria{
		Source:              source.Source(f.Get("source")),
		Country:             strings.ToUpper(word("country")),
		Category:            word("category"),
		Keyword:             word("keyword"),
		City:                word("city"),
		State:               word("state"),
		MaxResults:          f.Number(prefix + "maxResults"),
		MinRating:           f.Decimal(prefix + "minRating"),
		MaxRating:           f.Decimal(prefix + "maxRating"),
		NoWebsite:           flag("noWebsite"),
		NoSocials:           flag("noSocials"),
		NoEmail:             flag("noEmail"),
		DecisionMakerTitles: lines("decisionMakerTitles"),
		RequiredChannels:    f.Values[prefix+"requiredChannels"],
	}
	if c.Source == source.LinkedIn {
		c.LinkedInParams = &source.PeopleFilters{}
		for name, list := range c.LinkedInParams.Lists() {
			*list = lines("linkedinParams." + name)
		}
	}
	return c
}

func criteriaValues(prefix string, c source.Criteria) url.Values {
	values := url.Values{prefix + "maxResults": {fmt.Sprint(c.MaxResults)}}
	people := (&source.PeopleFilters{}).Lists()
	for _, filter := range c.Filters() {
		name := filter.Name
		switch {
		case filter.Values == nil:
			values[prefix+name] = ui.On(true)
		case name == "requiredChannels":
			values[prefix+name] = filter.Values
		case people[name] != nil:
			values.Set(prefix+"linkedinParams."+name, strings.Join(filter.Values, "\n"))
		default:
			values.Set(prefix+name, strings.Join(filter.Values, "\n"))
		}
	}
	return values
}
