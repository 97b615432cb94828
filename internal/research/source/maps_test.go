package source

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sluice/internal/client/egress"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/testkit/mapserver"
)

type fields = mapserver.Object

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func providerAt(s *mapserver.Server) Provider {
	return Provider{Client: &http.Client{Transport: &http.Transport{}}, BaseURL: s.URL, Key: mapserver.Key, UserAgent: "Sluice/test"}
}

// verdicts has a letter for each candidate: held out, filtered or delivered.
func verdicts(t *testing.T, page Page, failure *Failure) string {
	t.Helper()
	if failure != nil {
		t.Fatalf("the page failed: %+v", *failure)
	}
	return strings.Join(op.Map(page.Candidates, func(c Candidate) string { return "hfD"[c.Verdict : c.Verdict+1] }), "")
}

var dentists = Criteria{Source: GoogleMaps, Country: "GB", Category: "dentist", City: "London"}

func TestPlacesArePagedUntilTheyEndOrGoogleGivesNoMore(t *testing.T) {
	for known, want := range map[int]struct {
		Pages, Seen int
		End         End
	}{0: {1, 0, Exhausted}, 20: {1, 20, Exhausted}, 45: {3, 45, Exhausted}, 200: {3, 60, Capped}} {
		p, got := providerAt(mapserver.Places(t, mapserver.Many(known)...)), want
		var page Page
		for got.Pages, got.Seen, got.End = 0, 0, ""; got.End == ""; got.End = page.End {
			var failure *Failure
			page, failure = p.Places(t.Context(), &dentists, page.Cursor, got.Seen)
			got.Pages, got.Seen = got.Pages+1, got.Seen+len(verdicts(t, page, failure))
		}
		same(t, "the paging", got, want)
	}
}

func TestAPlaceIsReadWithItsEvidence(t *testing.T) {
	server := mapserver.Places(t, mapserver.Place(1, fields{"websiteUri": "https://one.example/", "attributions": []fields{{"provider": "Listings"}}}),
		mapserver.Place(2, fields{"googleMapsUri": "javascript:alert(1)"}))
	p := providerAt(server)
	p.BaseURL += "/v1"
	page, failure := p.Places(t.Context(), &dentists, "", 0)
	same(t, "the verdicts", verdicts(t, page, failure), "DD")
	same(t, "the query", server.Queries()[0], `{"pageSize":20,"regionCode":"GB","textQuery":"dentist in London, United Kingdom"}`)
	lead := page.Candidates[0].Lead
	same(t, "the lead", lead, Lead{
		Source: GoogleMaps, Name: "Dental Practice 1", Category: "dentist", Address: "1 High Street, London N1 9GU, UK", Country: "GB",
		Latitude: new(51.51), Longitude: new(-0.12), Website: "https://one.example/", Phone: "+44 20 7946 0001", Rating: new(4.5), ReviewCount: 31,
		Evidence: LeadEvidence{URL: "https://maps.google.com/?cid=1", SeenAt: lead.Evidence.SeenAt, Attribution: "Google Maps, Listings"},
	})
	same(t, "whether it has a time", lead.Evidence.SeenAt.IsZero(), false)
	same(t, "a link made from the id", page.Candidates[1].Evidence.URL, "https://www.google.com/maps/search/?api=1&query=Dental+Practice+2&query_place_id=ChIJ0002")
}

func TestPlacesAreFilteredAsTheirCoverageSays(t *testing.T) {
	p := providerAt(mapserver.Places(t,
		mapserver.Place(1, fields{"rating": 4.2}), mapserver.Place(2, fields{"rating": 4.0, "websiteUri": "https://two.example"}),
		mapserver.Place(3, fields{"rating": 5.0, "websiteUri": "https://m.facebook.com/three"}),
		mapserver.Place(4, fields{"addressComponents": []fields{{"shortText": "CA", "types": []string{"country"}}}}),
		mapserver.Place(5, fields{"businessStatus": "CLOSED_PERMANENTLY"}), mapserver.Place(6, fields{"displayName": nil}), mapserver.Place(7, fields{"rating": nil}),
	))
	for want, narrow := range map[string]func(*Criteria){
		"DDDfhhD": func(c *Criteria) { c.NoEmail, c.MinRating = new(true), new(0.0) },
		"DfffhhD": func(c *Criteria) { c.NoWebsite = new(true) },
		"DDffhhD": func(c *Criteria) { c.NoSocials = new(true) },
		"DDffhhf": func(c *Criteria) { c.MaxRating = new(4.5) },
		// Google would take 4.1 for 4.5, and lose the first.
		"DfDfhh": func(c *Criteria) { c.MinRating = new(4.1) },
	} {
		c := dentists
		narrow(&c)
		page, failure := p.Places(t.Context(), &c, "", 0)
		same(t, "the verdicts", verdicts(t, page, failure), want)
	}
}

type failureCase struct {
	hook mapserver.Hook
	want Failure
}

func (f failureCase) check(t *testing.T, got *Failure) {
	t.Helper()
	if got == nil || !strings.Contains(got.Reason.String(), f.want.Reason.String()) || strings.Contains(got.Reason.String(), mapserver.Key) {
		t.Fatalf("got %+v, want %+v", got, f.want)
	}
	got.Reason = f.want.Reason
	same(t, "the failure", *got, f.want)
}

func TestGooglesRefusalsAreToldApart(t *testing.T) {
	server := mapserver.Places(t)
	for _, f := range []failureCase{
		{mapserver.GoogleError(429, "RESOURCE_EXHAUSTED", "RATE_LIMIT_EXCEEDED", "Retry-After", "7"), Failure{Reason: i18n.Verbatim("quota"), Retryable: true, RateLimited: true, RetryAfter: 7 * time.Second}},
		{mapserver.GoogleError(400, "INVALID_ARGUMENT", "API_KEY_INVALID"), Failure{Reason: i18n.Verbatim("refused the API key")}},
		{mapserver.GoogleError(403, "PERMISSION_DENIED", "SERVICE_DISABLED"), Failure{Reason: i18n.Verbatim("refused the API key")}},
		{mapserver.GoogleError(503, "UNAVAILABLE", ""), Failure{Reason: i18n.Verbatim("status 503"), Retryable: true}},
		{mapserver.Answering(200, "<html>"), Failure{Reason: i18n.Verbatim("not one of the Places API")}},
		{mapserver.Answering(200, `{"places":[`, "Content-Length", "100"), Failure{Reason: i18n.Verbatim("broke off"), Retryable: true}},
		{mapserver.Answering(200, strings.Repeat(" ", maxReplyBytes+1)), Failure{Reason: i18n.Verbatim("16 MiB")}},
		{nil, Failure{Reason: i18n.Verbatim("status 400")}},
	} {
		server.Intercept(f.hook)
		_, failure := providerAt(server).Places(t.Context(), &dentists, "a token of another query", 20)
		f.check(t, failure)
	}
}

var bakeries = Criteria{Source: OpenStreetMap, Country: "GB", Category: "Bakeries", City: "Leeds"}

func TestOverpassIsAskedOnceAndItsObjectsAreFiltered(t *testing.T) {
	building := fields{"type": "way", "id": 9, "center": fields{"lat": 53.8101, "lon": -1.5401}, "tags": fields{"shop": "bakery", "name": "BAKERY 1"}}
	server := mapserver.Overpass(t, mapserver.Node(1, fields{"contact:phone": "+44 113 496 0001"}), mapserver.Node(2, fields{"contact:website": "two.example"}),
		mapserver.Node(3, fields{"email": "three@example.com"}), mapserver.Node(4, fields{"contact:instagram": "four"}), mapserver.Node(5, fields{"name": ""}), building)
	c := bakeries
	c.NoWebsite, c.NoEmail, c.NoSocials, c.MinRating = new(true), new(true), new(true), new(4.0)
	page, received, failure := providerAt(server).Overpass(t.Context(), &c)
	same(t, "the verdicts", verdicts(t, page, failure), "DfffhD")
	same(t, "the end", page.End, Exhausted)
	same(t, "whether its bytes are counted", received > 500, true)
	point, way := page.Candidates[0], page.Candidates[5]
	same(t, "the lead", []string{point.Address, point.Phone, point.Evidence.URL, way.Evidence.URL, point.Evidence.Attribution},
		[]string{"1 Briggate, Leeds", "+44 113 496 0001", "https://www.openstreetmap.org/node/1", "https://www.openstreetmap.org/way/9", osmAttribution})
	same(t, "the alias of the building around a point", way.Alias, point.Alias)
	if query := server.Queries()[0]; !strings.Contains(query, `nwr(area.place)["shop"="bakery"]["name"][!"website"][!"contact:website"][!"url"][!"email"]`) {
		t.Errorf("the query is\n%s", query)
	}
}

func TestOverpassGetsWhatWasTypedAsTextAndSaysWhenItHasMore(t *testing.T) {
	var many []fields
	for n := range OverpassLimit + 1 {
		many = append(many, mapserver.Node(n+1))
	}
	server := mapserver.Overpass(t, many...)
	c := Criteria{Source: OpenStreetMap, Country: "US", Category: `shop = a"];out;`, State: "tx", City: `St. "John\`, Keyword: "bakery (7)"}
	page, _, failure := providerAt(server).Overpass(t.Context(), &c)
	same(t, "the names with the keyword", strings.Count(verdicts(t, page, failure), "D"), 111)
	same(t, "the end", page.End, Capped)
	for _, part := range []string{`["ISO3166-2"="US-TX"]`, `["name"~"^St\\. \"John\\\\$",i]`, `["shop"="a\"];out;"]["name"~"bakery \\(7\\)",i];`} {
		if query := server.Queries()[0]; !strings.Contains(query, part) {
			t.Errorf("%s is missing from\n%s", part, query)
		}
	}
	for _, base := range []string{"http://host", "http://host/api", "http://host/api/interpreter"} {
		same(t, "the address for "+base, interpreterURL(base), "http://host/api/interpreter")
	}
}

func TestAnOverpassQueryThatFailedIsNotTakenForAnEmptyOne(t *testing.T) {
	server := mapserver.Overpass(t)
	ask := func(hook mapserver.Hook) (Page, *Failure) {
		server.Intercept(hook)
		page, _, failure := providerAt(server).Overpass(t.Context(), &bakeries)
		return page, failure
	}
	busy := Failure{Reason: i18n.Verbatim("too busy"), Retryable: true, RateLimited: true, RetryAfter: 15 * time.Second}
	for _, f := range []failureCase{
		{mapserver.Answering(429, "<html>"), busy},
		{mapserver.Answering(504, "<html>"), busy},
		{mapserver.Answering(400, "<html>"), Failure{Reason: i18n.Verbatim("status 400")}},
		{mapserver.Answering(200, `{}`), Failure{Reason: i18n.Verbatim("not one of an Overpass server")}},
		{mapserver.Answering(200, mapserver.OverpassReply(`runtime error: Query timed out in "query" at line 5 after 61 seconds.`, mapserver.Node(1))), Failure{Reason: i18n.Verbatim("smaller area")}},
		{mapserver.Answering(200, mapserver.OverpassReply(`runtime error: Query run out of memory using about 256 MB of RAM.`)), Failure{Reason: i18n.Verbatim("smaller area")}},
	} {
		_, failure := ask(f.hook)
		f.check(t, failure)
	}
	page, _ := ask(nil)
	same(t, "an area without such businesses", page, Page{End: Exhausted})
	page, _ = ask(mapserver.Answering(200, mapserver.OverpassReply("")))
	same(t, "no area", page, Page{End: UnknownArea})
}

// network resolves every name to a private address, and records what it is asked to dial without dialling it.
type network struct{ dialled []string }

func (*network) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) {
	return []netip.Addr{netip.MustParseAddr("10.1.2.3")}, nil
}

func (n *network) DialContext(_ context.Context, _, address string) (net.Conn, error) {
	n.dialled = append(n.dialled, address)
	return nil, errors.New("this test dials nothing")
}

func TestASourceThatTheGuardRefusesIsNotTriedAgain(t *testing.T) {
	n := &network{}
	guard, err := egress.New(egress.Config{Resolver: n, Dialer: n})
	if err != nil {
		t.Fatal(err)
	}
	_, failure := Provider{Client: guard.Client(egress.General), BaseURL: "https://places.test"}.Places(t.Context(), &dentists, "", 0)
	failureCase{want: Failure{Reason: i18n.Verbatim("private address")}}.check(t, failure)
	same(t, "what was dialled", n.dialled, nil)
}
