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
	placesTimeout  = 30 * time.Second
	// placesFields decide what Google bills. Without nextPageToken among them, a reply has none.
	placesFields = "places.id,places.displayName,places.primaryType,places.formattedAddress," +
		"places.addressComponents,places.location,places.businessStatus,places.rating,places.userRatingCount," +
		"places.websiteUri,places.internationalPhoneNumber,places.googleMapsUri,places.attributions,nextPageToken"
)

// Reach returns how many of the wanted records one search of the source can get.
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
func (p Provider) Places(ctx context.Context, c *Criteria, token string, seen int) (Page, *Failure) {
	base := strings.TrimSuffix(strings.TrimSuffix(p.BaseURL, "/places:searchText"), "/v1")
	header := http.Header{
		"Content-Type":     {"application/json"},
		"X-Goog-Api-Key":   {p.Key},
		"X-Goog-Fieldmask": {placesFields},
	}
	r, failure := p.post(ctx, base+"/v1/places:searchText", placesQuery(c, token), header, placesTimeout)
	if failure != nil {
		return Page{}, failure
	}
	if r.status != http.StatusOK {
		return Page{}, placesFailure(r)
	}
	// With no results, the reply is {}.
	var found struct {
		Places []googlePlace `json:"places"`
		Next   string        `json:"nextPageToken"`
	}
	if !rawjson.IsObject(r.body) || rawjson.Unmarshal(r.body, &found) != nil || !isUsableCursor(found.Next) {
		return Page{}, &Failure{Reason: i18n.New("research_source.not_places")}
	}

	page := Page{Cursor: found.Next}
	now := time.Now().UTC()
	for _, place := range found.Places {
		page.Candidates = append(page.Candidates, place.candidate(c, now))
	}
	if found.Next == "" {
		page.End = Exhausted
		if seen+len(found.Places) >= PlacesLimit {
			page.End = Capped
		}
	}
	return page, nil
}

// placesQuery returns the body of a request. Google refuses a later page if anything but the token differs from the
// first.
func placesQuery(c *Criteria, token string) string {
	region, _ := language.ParseRegion(c.Country) // Clean has read it.
	country := display.English.Regions().Name(region)
	where := slices.DeleteFunc([]string{c.City, c.State, country}, func(part string) bool { return part == "" })
	query := map[string]any{
		"textQuery":  strings.TrimSpace(c.Keyword+" "+c.Category) + " in " + strings.Join(where, ", "),
		"regionCode": c.Country,
		"pageSize":   placesPageSize,
	}
	// Google rounds minRating up to a multiple of 0.5, which would lose places. So it is rounded down here, and the exact
	// bound is applied to the results.
	if c.MinRating != nil && *c.MinRating >= 0.5 {
		query["minRating"] = math.Floor(*c.MinRating*2) / 2
	}
	if token != "" {
		query["pageToken"] = token
	}
	body, _ := rawjson.Marshal(query) // It holds strings and finite numbers.
	return string(body)
}

func placesFailure(r reply) *Failure {
	switch {
	case r.status == http.StatusTooManyRequests:
		return &Failure{
			Reason:      i18n.New("research_source.places_quota"),
			Retryable:   true,
			RateLimited: true,
			RetryAfter:  r.retryAfter,
		}
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden,
		bytes.Contains(r.body, []byte("API_KEY_INVALID")):
		return &Failure{Reason: i18n.New("research_source.places_key_refused")}
	}
	return statusFailure(r)
}

func (g googlePlace) candidate(c *Criteria, now time.Time) Candidate {
	candidate := c.placeCandidate(g.ID, g.lead(now))
	if candidate.Verdict != Fit {
		return candidate
	}
	lowest, highest, limitsRating := c.ratingRange()
	isRatedInRange := g.Rating != nil && *g.Rating >= lowest && *g.Rating <= highest
	switch {
	case g.BusinessStatus == "CLOSED_PERMANENTLY":
		candidate.Verdict = HeldOut
	case limitsRating && !isRatedInRange:
		candidate.Verdict = Filtered
	}
	return candidate
}

func (g googlePlace) lead(now time.Time) Lead {
	lead := Lead{
		Source:      GoogleMaps,
		Name:        cleanText(g.DisplayName.Text),
		Category:    cleanText(g.PrimaryType),
		Address:     cleanText(g.FormattedAddress),
		Latitude:    g.Location.Latitude,
		Longitude:   g.Location.Longitude,
		Website:     cleanText(g.WebsiteURI),
		Phone:       cleanText(g.Phone),
		Rating:      g.Rating,
		ReviewCount: g.UserRatingCount,
	}
	for _, component := range g.AddressComponents {
		if slices.Contains(component.Types, "country") {
			lead.Country = cleanText(component.ShortText)
		}
	}

	providers := []string{"Google Maps"}
	for _, attribution := range g.Attributions {
		providers = append(providers, attribution.Provider)
	}
	searchByID := url.Values{"api": {"1"}, "query": {lead.Name}, "query_place_id": {cleanText(g.ID)}}
	lead.Evidence = LeadEvidence{
		URL:         cmp.Or(validLink(g.GoogleMapsURI), "https://www.google.com/maps/search/?"+searchByID.Encode()),
		SeenAt:      now,
		Attribution: cleanText(strings.Join(providers, ", ")),
	}
	return lead
}

// ratingRange returns the ratings that the search accepts. isLimited is false for the whole range, 0 to 5.
func (c *Criteria) ratingRange() (lowest, highest float64, isLimited bool) {
	lowest, highest = 0, 5
	if c.MinRating != nil {
		lowest = *c.MinRating
	}
	if c.MaxRating != nil {
		highest = *c.MaxRating
	}
	return lowest, highest, lowest > 0 || highest < 5
}
