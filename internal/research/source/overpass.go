package source

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

const (
	// OverpassLimit is how many objects one query asks for. Overpass has no pages.
	OverpassLimit = 2000
	// A query declares its time and its memory, and the server admits modest ones first. It may also queue one for 15
	// seconds.
	querySettings      = "[out:json][timeout:60][maxsize:268435456];"
	overpassTimeout    = 90 * time.Second
	overpassRetryDelay = 15 * time.Second
	osmAttribution     = "© OpenStreetMap contributors, ODbL: https://www.openstreetmap.org/copyright"
)

var (
	// businessKeys are the keys under which OpenStreetMap says what a business is.
	businessKeys = []string{"amenity", "shop", "craft", "office", "healthcare", "tourism", "leisure"}
	websiteKeys  = []string{"website", "contact:website", "url"}
	emailKeys    = []string{"email", "contact:email"}
)

type osmElement struct {
	osmPoint
	Type   string            `json:"type"`
	ID     int64             `json:"id"`
	Center *osmPoint         `json:"center"`
	Tags   map[string]string `json:"tags"`
}

type osmPoint struct {
	Lat *float64 `json:"lat"`
	Lon *float64 `json:"lon"`
}

// Overpass runs a search on OpenStreetMap, which gives all of its results at once. It also returns the size of the reply.
func (p Provider) Overpass(ctx context.Context, c *Criteria) (_ Page, receivedBytes int, _ *Failure) {
	form := url.Values{"data": {overpassQuery(c)}}
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	r, failure := p.post(ctx, interpreterURL(p.BaseURL), form.Encode(), header, overpassTimeout)
	if failure != nil {
		return Page{}, len(r.body), failure
	}
	page, failure := readOverpass(r, c)
	return page, len(r.body), failure
}

// interpreterURL returns the address for queries, given a server's origin, its /api, or that address itself.
func interpreterURL(base string) string {
	if u, err := url.Parse(base); err == nil && u.Path == "" {
		base += "/api"
	}
	return strings.TrimSuffix(base, "/interpreter") + "/interpreter"
}

func readOverpass(r reply, c *Criteria) (Page, *Failure) {
	busy := &Failure{
		Reason:      i18n.New("research_source.overpass_busy"),
		Retryable:   true,
		RateLimited: true,
		RetryAfter:  cmp.Or(r.retryAfter, overpassRetryDelay),
	}
	if r.status == http.StatusTooManyRequests || r.status == http.StatusGatewayTimeout {
		return Page{}, busy
	}
	if r.status != http.StatusOK {
		return Page{}, statusFailure(r)
	}
	var found struct {
		Elements []osmElement `json:"elements"`
		Remark   string       `json:"remark"`
	}
	switch {
	case rawjson.Unmarshal(r.body, &found) != nil || found.Elements == nil:
		return Page{}, &Failure{Reason: i18n.New("research_source.not_overpass")}
	// An aborted query still has status 200, and must not be mistaken for a query that found little.
	case strings.Contains(found.Remark, "timed out"), strings.Contains(found.Remark, "out of memory"):
		return Page{}, &Failure{Reason: i18n.New("research_source.overpass_exhausted")}
	case strings.Contains(found.Remark, "error"):
		return Page{}, busy
	case len(found.Elements) == 0:
		return Page{End: UnknownArea}, nil
	}

	page := Page{End: Exhausted}
	now := time.Now().UTC()
	for _, element := range found.Elements {
		if element.Type == "area" {
			continue
		}
		page.Candidates = append(page.Candidates, element.candidate(c, now))
		if len(page.Candidates) == OverpassLimit {
			page.End = Capped
			break
		}
	}
	return page, nil
}

// tag returns the value of the first of the keys that the element has.
func (e osmElement) tag(keys ...string) string {
	for _, key := range keys {
		if value := cleanText(e.Tags[key]); value != "" {
			return value
		}
	}
	return ""
}

func (e osmElement) candidate(c *Criteria, now time.Time) Candidate {
	if e.ID <= 0 || !slices.Contains([]string{"node", "way", "relation"}, e.Type) {
		return Candidate{}
	}
	id := fmt.Sprintf("%s/%d", e.Type, e.ID)
	location := cmp.Or(e.Center, &e.osmPoint)
	lead := Lead{
		Source:    OpenStreetMap,
		Name:      e.tag("name"),
		Category:  e.tag(businessKeys...),
		Address:   e.address(),
		Country:   e.tag("addr:country"),
		Latitude:  location.Lat,
		Longitude: location.Lon,
		Website:   e.tag(websiteKeys...),
		Phone:     e.tag("phone", "contact:phone", "contact:mobile"),
		Email:     e.tag(emailKeys...),
		Socials:   e.socials(),
		Evidence:  LeadEvidence{URL: "https://www.openstreetmap.org/" + id, SeenAt: now, Attribution: osmAttribution},
	}
	candidate := c.placeCandidate(id, lead)
	if candidate.Verdict == Fit && !strings.Contains(fold(lead.Name), fold(c.Keyword)) {
		candidate.Verdict = Filtered
	}
	return candidate
}

func (e osmElement) address() string {
	street := strings.TrimSpace(e.tag("addr:housenumber") + " " + e.tag("addr:street"))
	town := strings.TrimSpace(e.tag("addr:postcode") + " " + e.tag("addr:city"))
	return strings.Trim(street+", "+town, ", ")
}

// socials lists the element's profiles, each as a link or as "network: name".
func (e osmElement) socials() (profiles []string) {
	for _, network := range socialNetworks {
		profile := e.tag("contact:"+network, network)
		if profile == "" {
			continue
		}
		if validLink(profile) == "" {
			profile = network + ": " + profile
		}
		profiles = append(profiles, profile)
	}
	return profiles
}
