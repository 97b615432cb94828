package source

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
)

var (
	asIs = VendorMapping{
		Arguments: `{"where": search.country, "titles": search.personTitle, "skip": offset, "take": limit, "after": cursor}`, Records: "result.items", Record: "item",
	}
	people    = Criteria{Source: LinkedIn, Country: "GB", LinkedInParams: &PeopleFilters{PersonTitle: []Term{"CTO"}, CompanyDomain: []Term{"https://www.acme.example"}}}
	firstPage = Position{Page: 1, Limit: 2}
)

func answer(content string) VendorAnswer {
	return VendorAnswer{Result: json.RawMessage(`{"content":[],"structuredContent":` + content + `}`), SeenAt: time.Unix(1, 0), Vendor: "vendor_find"}
}

func TestAVendorsArgumentsComeFromTheSearchAndThePage(t *testing.T) {
	arguments, _ := asIs.ArgumentsFor(&people, Position{Page: 3, Limit: 25, Cursor: "c2"})
	same(t, "the arguments", string(arguments), `{"after":"c2","skip":50,"take":25,"titles":["CTO"],"where":"GB"}`)
}

func TestAMappingIsCheckedBeforeItIsSaved(t *testing.T) {
	for want, m := range map[string]VendorMapping{
		"":                         asIs,
		"arguments records record": {},
		"arguments next":           {Arguments: `{"q": search.catgory}`, Records: "result", Record: "item", Next: "item.next"},
		"arguments record":         {Arguments: `[page]`, Records: "result", Record: "{"},
	} {
		var problems fault.Fields
		m.Check("", &problems)
		same(t, "the fields with a problem", strings.Join(op.Map(problems, func(f fault.Field) string { return f.Field }), " "), want)
	}
}

func TestPeopleWithDoubtfulEmploymentAreHeldOut(t *testing.T) {
	for record, want := range map[string]string{
		`"title":"CTO","company":"Acme Ltd","currentCompanies":["ACME"]`: "D",
		`"title":"Product Owner"`: "D",
		`"title":"Co-Founder","company":"Acme","companyDomain":"acme.example"`: "D",
		`"companyDomain":"uk.acme.example","country":"United Kingdom"`:         "D",
		`"title":"Founder & CEO"`:                                     "h",
		`"title":"Cofounder","company":"Stealth"`:                     "h",
		`"title":"CTO","company":"Acme","currentCompanies":["Other"]`: "h",
		`"title":"CTO","isCurrent":false`:                             "h",
		`"title":"Ex-CTO"`:                                            "h",
		`"country":"us"`:                                              "f",
		`"companyDomain":"notacme.example"`:                           "f",
	} {
		page, failure := asIs.Read(&people, firstPage, answer(`{"items":[{"name":"Person","url":"https://linkedin.com/in/p",`+record+`}]}`))
		same(t, record, verdicts(t, page, failure), want)
	}
}

func TestAPersonCarriesCaveatsAndIsKnownByTheirProfile(t *testing.T) {
	page, failure := asIs.Read(&people, firstPage, answer(`{"items":[
		{"id":9007199254740993,"name":"One","url":"https://uk.linkedin.com/in/One/?trk=x","title":"Group CTO","company":"Acme","currentCompanies":["Acme"]},
		{"name":"One again","url":"https://www.linkedin.com/in/one","title":"Director"},
		{"name":"No evidence"}, {"name":"Bad evidence","url":"javascript:alert(1)"}, "not a record"]}`))
	same(t, "the verdicts", verdicts(t, page, failure), "DDhhh")
	one, again := page.Candidates[0], page.Candidates[1]
	same(t, "the fit", *one.FitAssessment, FitAssessment{"search_filters", []string{"personTitle"}, []string{"country", "companyDomain"}, fitCaveat.String()})
	same(t, "the matches of a title that only holds the letters", again.FitAssessment.Matched, nil)
	same(t, "the quality", []DataQuality{*one.DataQuality, *again.DataQuality}, []DataQuality{{"consistent", false, qualityCaveat.String()}, {"unconfirmed", false, qualityCaveat.String()}})
	same(t, "the identity", again.Identity, one.Identity)
	same(t, "the alias", one.Alias, "linkedin of vendor_find: 9007199254740993")
}

func TestAStoreIsKnownByItsDomainAndDeliveredWithoutItsChannels(t *testing.T) {
	stores := Criteria{Source: Shopify, Country: "GB", RequiredChannels: []string{"email", "phone"}}
	inText, _ := json.Marshal(`{"items":[{"name":"Teas","website":"https://www.Teas.example/shop","email":"hi@teas.example"},{"website":"teas.example"},{"name":"Nowhere"}]}`)
	page, failure := asIs.Read(&stores, firstPage, VendorAnswer{Result: json.RawMessage(`{"content":[{"type":"text","text":` + string(inText) + `}]}`)})
	same(t, "the verdicts", verdicts(t, page, failure), "DDh")
	same(t, "the store", []any{page.Candidates[0].MissingChannels, page.Candidates[0].Evidence.URL, page.Candidates[1].Identity},
		[]any{[]string{"phone"}, "https://teas.example", page.Candidates[0].Identity})
}

func TestAVendorsPagesEndAsItsMappingSays(t *testing.T) {
	for _, c := range []struct {
		next, content, cursor string
		end                   End
	}{
		{"", `{"items":[{},{}]}`, "", ""},
		{"", `{"items":[{}]}`, "", Exhausted},
		{"", `{"items":null}`, "", Exhausted},
		{"result.next", `{"items":[],"next":"c2"}`, "c2", ""},
		{"result.next", `{"items":[],"next":40}`, "40", ""},
		{"result.next", `{"items":[{},{}],"next":null}`, "", Exhausted},
		{"result.more", `{"items":[{}],"more":true}`, "", ""},
		{`result.?next.orValue("")`, `{"items":[{},{}]}`, "", Exhausted},
	} {
		m := asIs
		m.Next = c.next
		page, failure := m.Read(&people, firstPage, answer(c.content))
		verdicts(t, page, failure)
		same(t, c.content, []string{page.Cursor, string(page.End)}, []string{c.cursor, string(c.end)})
	}
}

func TestAnAnswerThatDoesNotFitItsMappingIsAFailure(t *testing.T) {
	for content, want := range map[string]string{
		`null`:            "holds no JSON",
		`{"people":[]}`:   "no such key: items",
		`{"items":"few"}`: "not a list",
		`{"items":[{"name":"One","email":"one@example.com"}]}`:          "has no field email",
		`{"items":[{}` + strings.Repeat(",{}", maxVendorRecords) + `]}`: "1,000 records",
	} {
		_, failure := asIs.Read(&people, firstPage, answer(content))
		failureCase{want: Failure{Reason: i18n.Verbatim(want)}}.check(t, failure)
	}
}

func TestCoverageTellsOfEveryFilterOnEverySource(t *testing.T) {
	onMap := Criteria{
		Country: "GB", Category: "a", Keyword: "b", City: "c", State: "d", MinRating: new(1.0), MaxRating: new(2.0), NoWebsite: new(true), NoSocials: new(true), NoEmail: new(true),
	}
	for source, want := range map[Source][2]string{
		GoogleMaps:    {"minRating maxRating noWebsite", "category keyword city state country noSocials noEmail"},
		OpenStreetMap: {"category keyword city noWebsite noSocials noEmail", "state country minRating maxRating"},
	} {
		onMap.Source = source
		coverage := onMap.Coverage(VendorMapping{})
		same(t, string(source), [2]string{strings.Join(coverage.Enforced, " "), strings.Join(coverage.NotGuaranteed, " ")}, want)
		for name, note := range coverage.Notes {
			same(t, "whether "+name+" has a note", !note.IsZero(), true)
		}
	}
	same(t, "a state without a city", (&Criteria{Source: OpenStreetMap, State: "d"}).Coverage(VendorMapping{}).Enforced, []string{"state"})
	same(t, "a rating from 0", (&Criteria{Source: GoogleMaps, MinRating: new(0.0)}).Coverage(VendorMapping{}),
		ConstraintCoverage{NotGuaranteed: []string{"minRating"}, Notes: map[string]i18n.Message{"minRating": anyRating.note}})
	same(t, "a rating from 0 to 4", (&Criteria{Source: GoogleMaps, MinRating: new(0.0), MaxRating: new(4.0)}).Coverage(VendorMapping{}).Enforced, []string{"minRating", "maxRating"})
	broad := people
	broad.City = "Leeds"
	same(t, "a vendor's", broad.Coverage(asIs), ConstraintCoverage{
		NotGuaranteed: []string{"city", "country", "personTitle", "companyDomain"},
		Notes: map[string]i18n.Message{
			"city": broadened.note, "country": i18n.Join(byVendor.note, contradiction), "personTitle": byVendor.note, "companyDomain": i18n.Join(notPassed.note, contradiction),
		},
	})
}
