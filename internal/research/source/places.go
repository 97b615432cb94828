package source

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

const (
	// PlacesLimit is how many results the Places API gives for one query, over all of its pages.
	PlacesLimit    = 60
	placesPageSize = 20
	placesPatience = 30 * time.Second
	// placesFields decide what Google bills. Without nextPageToken among them, a reply has none.
	placesFields = "places.id,places.displayName,places.primaryType,places.formattedAddress,places.addressComponents,places.location," +
		"places.businessStatus,places.rating,places.userRatingCount,places.websiteUri,places.internationalPhoneNumber,places.googleMapsUri," +
		"places.attributions,nextPageToken"
)

// Reach is how many of so many records one search of the source can get.
func (s Source) Reach(records int32) int32 {
	if s == GoogleMaps {
		return min(records, PlacesLimit)
	}
	return records
}

type googlePlace struct {
	ID          string `json:"id"`
	DisplayName struct {
		Text string `json:"text"`
	} `json:"displayName"`
	PrimaryType       string `json:"primaryType"`
	FormattedAddress  string `json:"formattedAddress"`
	AddressComponents []struct {
		ShortText string   `json:"shortText"`
		Types     []string `json:"types"`
	} `json:"addressComponents"`
	Location struct {
		Latitude  *float64 `json:"latitude"`
		Longitude *float64 `json:"longitude"`
	} `json:"location"`
	BusinessStatus  string   `json:"businessStatus"`
	Rating          *float64 `json:"rating"`
	UserRatingCount int64    `json:"userRatingCount"`
	WebsiteURI      string   `json:"websiteUri"`
	Phone           string   `json:"internationalPhoneNumber"`
	GoogleMapsURI   string   `json:"googleMapsUri"`
	Attributions    []struct {
		Provider string `json:"provider"`
	} `json:"attributions"`
}

// Places reads a page of the text search of Google's Places API (New). Seen counts the records of the pages before.
func (p Provider) Places(ctx context.Context, c *Criteria, token string, seen int) (Page, *Setback) {
	base := strings.TrimSuffix(strings.TrimSuffix(p.BaseURL, "/places:searchText"), "/v1")
	r, setback := p.post(ctx, base+"/v1/places:searchText", placesQuery(c, token), http.Header{
		"Content-Type": {"application/json"}, "X-Goog-Api-Key": {p.Key}, "X-Goog-Fieldmask": {placesFields},
	}, placesPatience)
	if setback != nil {
		return Page{}, setback
	} else if r.status != http.StatusOK {
		return Page{}, placesRefusal(r)
	}
	// With no results, the reply is {}.
	var found struct {
		Places []googlePlace `json:"places"`
		Next   string        `json:"nextPageToken"`
	}
	if !rawjson.IsObject(r.body) || rawjson.Unmarshal(r.body, &found) != nil || !usableCursor(found.Next) {
		return Page{}, &Setback{Why: i18n.New("research_source.not_places")}
	}
	page, now := Page{Cursor: found.Next}, time.Now().UTC()
	for _, place := range found.Places {
		page.Candidates = append(page.Candidates, place.judge(c, now))
	}
	if found.Next == "" {
		if page.End = Exhausted; seen+len(found.Places) >= PlacesLimit {
			page.End = Capped
		}
	}
	return page, nil
}

// placesQuery is the same for every page but for the token, or Google would refuse that.
func placesQuery(c *Criteria, token string) string {
	region, _ := language.ParseRegion(c.Country) // Clean has read it.
	where := slices.DeleteFunc([]string{c.City, c.State, display.English.Regions().Name(region)}, func(part string) bool { return part == "" })
	query := map[string]any{
		"textQuery": strings.TrimSpace(c.Keyword+" "+c.Category) + " in " + strings.Join(where, ", "), "regionCode": c.Country, "pageSize": placesPageSize,
	}
	// Google rounds up to a half, which would lose the places between.
	if c.MinRating != nil && *c.MinRating >= 0.5 {
		query["minRating"] = math.Floor(*c.MinRating*2) / 2
	}
	if token != "" {
		query["pageToken"] = token
	}
	body, _ := rawjson.Marshal(query) // It holds strings and finite numbers.
	return string(body)
}

func placesRefusal(r reply) *Setback {
	switch {
	case r.status == http.StatusTooManyRequests:
		return &Setback{Why: i18n.New("research_source.places_quota"), Passing: true, Quota: true, RetryAfter: r.retryAfter}
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden, bytes.Contains(r.body, []byte("API_KEY_INVALID")):
		return &Setback{Why: i18n.New("research_source.places_key_refused")}
	}
	return statusSetback(r)
}

func statusSetback(r reply) *Setback {
	return &Setback{
		Why:     i18n.New("research_source.status", "Status", r.status),
		Passing: r.status >= http.StatusInternalServerError || r.status == http.StatusRequestTimeout, RetryAfter: r.retryAfter,
	}
}

func (g googlePlace) judge(c *Criteria, now time.Time) Candidate {
	l := Lead{
		Source: GoogleMaps, Name: plain(g.DisplayName.Text), Category: plain(g.PrimaryType), Address: plain(g.FormattedAddress),
		Latitude: g.Location.Latitude, Longitude: g.Location.Longitude, Website: plain(g.WebsiteURI), Phone: plain(g.Phone),
		Rating: g.Rating, ReviewCount: g.UserRatingCount,
	}
	for _, component := range g.AddressComponents {
		if slices.Contains(component.Types, "country") {
			l.Country = plain(component.ShortText)
		}
	}
	providers := []string{"Google Maps"}
	for _, attribution := range g.Attributions {
		providers = append(providers, attribution.Provider)
	}
	byID := "https://www.google.com/maps/search/?" + url.Values{"api": {"1"}, "query": {l.Name}, "query_place_id": {plain(g.ID)}}.Encode()
	l.Evidence = LeadEvidence{URL: cmp.Or(link(g.GoogleMapsURI), byID), SeenAt: now, Attribution: plain(strings.Join(providers, ", "))}

	found := c.place(g.ID, l)
	lowest, highest, narrowed := c.ratings()
	switch {
	case found.Verdict != Fit:
	case g.BusinessStatus == "CLOSED_PERMANENTLY":
		found.Verdict = HeldOut
	case narrowed && (g.Rating == nil || *g.Rating < lowest || *g.Rating > highest):
		found.Verdict = Filtered
	}
	return found
}

func (c *Criteria) ratings() (lowest, highest float64, narrowed bool) {
	lowest, highest = *cmp.Or(c.MinRating, new(0.0)), *cmp.Or(c.MaxRating, new(5.0))
	return lowest, highest, lowest > 0 || highest < 5
}
