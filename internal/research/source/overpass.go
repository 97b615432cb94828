package source

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

const (
	// OverpassLimit is how many objects one query asks for. Overpass has no pages.
	OverpassLimit = 2000
	// A query declares its time and its memory, and the server admits modest ones first. It may also queue one for 15 seconds.
	querySettings    = "[out:json][timeout:60][maxsize:268435456];"
	overpassPatience = 90 * time.Second
	overpassPause    = 15 * time.Second
	osmAttribution   = "© OpenStreetMap contributors, ODbL: https://www.openstreetmap.org/copyright"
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

// Overpass reads all that a search gets of OpenStreetMap, and says how many bytes that took.
func (p Provider) Overpass(ctx context.Context, c *Criteria) (_ Page, received int, _ *Setback) {
	r, setback := p.post(ctx, interpreterOf(p.BaseURL), url.Values{"data": {overpassQuery(c)}}.Encode(),
		http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}, overpassPatience)
	if setback != nil {
		return Page{}, len(r.body), setback
	}
	page, setback := readOverpass(r, c)
	return page, len(r.body), setback
}

// interpreterOf takes a server's origin, its /api, or the whole address.
func interpreterOf(base string) string {
	if u, err := url.Parse(base); err == nil && u.Path == "" {
		base += "/api"
	}
	return strings.TrimSuffix(base, "/interpreter") + "/interpreter"
}

func readOverpass(r reply, c *Criteria) (Page, *Setback) {
	busy := &Setback{Why: i18n.New("research_source.overpass_busy"), Passing: true, Quota: true, RetryAfter: cmp.Or(r.retryAfter, overpassPause)}
	if r.status == http.StatusTooManyRequests || r.status == http.StatusGatewayTimeout {
		return Page{}, busy
	} else if r.status != http.StatusOK {
		return Page{}, statusSetback(r)
	}
	var found struct {
		Elements []osmElement `json:"elements"`
		Remark   string       `json:"remark"`
	}
	switch {
	case rawjson.Unmarshal(r.body, &found) != nil || found.Elements == nil:
		return Page{}, &Setback{Why: i18n.New("research_source.not_overpass")}
	// A query that is aborted has answered 200 already, and must not pass for one that found little.
	case strings.Contains(found.Remark, "timed out"), strings.Contains(found.Remark, "out of memory"):
		return Page{}, &Setback{Why: i18n.New("research_source.overpass_exhausted")}
	case strings.Contains(found.Remark, "error"):
		return Page{}, busy
	case len(found.Elements) == 0:
		return Page{End: UnknownArea}, nil
	}
	page, now := Page{End: Exhausted}, time.Now().UTC()
	for _, element := range found.Elements {
		if element.Type == "area" {
			continue
		}
		if page.Candidates = append(page.Candidates, element.judge(c, now)); len(page.Candidates) == OverpassLimit {
			page.End = Capped
			break
		}
	}
	return page, nil
}

// overpassQuery narrows the country to the state and the city by the names of their boundaries. It prints that area's id
// too, which tells a place that was not found from one that has no such business.
func overpassQuery(c *Criteria) string {
	lines := []string{querySettings, `area["ISO3166-1"=` + quoted(c.Country) + `]->.place;`}
	narrow := func(name string, filters ...string) {
		filters = append(filters, `["name"~`+exactly(name)+`,i]`, `["name:en"~`+exactly(name)+`,i]`)
		lines = append(lines, `(rel(area.place)["boundary"]`+strings.Join(filters, `;rel(area.place)["boundary"]`)+`;);`, "map_to_area->.place;")
	}
	if c.State != "" {
		narrow(c.State, `["ISO3166-2"=`+quoted(c.Country+"-"+strings.TrimPrefix(strings.ToUpper(c.State), c.Country+"-"))+`]`)
	}
	if c.City != "" {
		narrow(c.City)
	}
	wanted := `["name"]`
	if c.Keyword != "" {
		wanted = `["name"~` + quoted(regexp.QuoteMeta(c.Keyword)) + `,i]`
	}
	// Each is checked again on arrival. Here they keep the limit for objects that can pass.
	if on(c.NoWebsite) {
		wanted += lacking(websiteKeys)
	}
	if on(c.NoEmail) {
		wanted += lacking(emailKeys)
	}
	lines = append(lines, ".place out ids;", "(")
	keys, values := tagsOf(c.Category)
	for _, key := range keys {
		for _, value := range values {
			lines = append(lines, "nwr(area.place)["+quoted(key)+"="+quoted(value)+"]"+wanted+";")
		}
	}
	return strings.Join(append(lines, ");", fmt.Sprintf("out center %d;", OverpassLimit)), "\n")
}

// tagsOf reads a category as a tag, like shop=bakery, or as a tag's value in the words that people use, like Bakeries.
func tagsOf(category string) (keys, values []string) {
	if key, value, isTag := strings.Cut(category, "="); isTag {
		return []string{strings.TrimSpace(key)}, []string{strings.TrimSpace(value)}
	}
	value := strings.ReplaceAll(fold(category), " ", "_")
	values = []string{value}
	for _, plural := range [][2]string{{"ies", "y"}, {"shes", "sh"}, {"s", ""}} {
		if stem, is := strings.CutSuffix(value, plural[0]); is {
			return businessKeys, append(values, stem+plural[1])
		}
	}
	return businessKeys, values
}

var literal = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quoted(text string) string { return `"` + literal.Replace(text) + `"` }

func exactly(name string) string { return quoted("^" + regexp.QuoteMeta(name) + "$") }

func lacking(keys []string) string { return `[!"` + strings.Join(keys, `"][!"`) + `"]` }

func (e osmElement) tag(keys ...string) string {
	for _, key := range keys {
		if value := plain(e.Tags[key]); value != "" {
			return value
		}
	}
	return ""
}

func (e osmElement) judge(c *Criteria, now time.Time) Candidate {
	if e.ID <= 0 || !slices.Contains([]string{"node", "way", "relation"}, e.Type) {
		return Candidate{}
	}
	id, at := fmt.Sprintf("%s/%d", e.Type, e.ID), cmp.Or(e.Center, &e.osmPoint)
	street, town := e.tag("addr:housenumber")+" "+e.tag("addr:street"), e.tag("addr:postcode")+" "+e.tag("addr:city")
	l := Lead{
		Source: OpenStreetMap, Name: e.tag("name"), Category: e.tag(businessKeys...), Country: e.tag("addr:country"),
		Address:  strings.Trim(strings.TrimSpace(street)+", "+strings.TrimSpace(town), ", "),
		Latitude: at.Lat, Longitude: at.Lon, Website: e.tag(websiteKeys...), Phone: e.tag("phone", "contact:phone", "contact:mobile"), Email: e.tag(emailKeys...),
		Evidence: LeadEvidence{URL: "https://www.openstreetmap.org/" + id, SeenAt: now, Attribution: osmAttribution},
	}
	for _, network := range socialNetworks {
		if profile := e.tag("contact:"+network, network); link(profile) != "" {
			l.Socials = append(l.Socials, profile)
		} else if profile != "" {
			l.Socials = append(l.Socials, network+": "+profile)
		}
	}
	found := c.place(id, l)
	if found.Verdict == Fit && !strings.Contains(fold(l.Name), fold(c.Keyword)) {
		found.Verdict = Filtered
	}
	return found
}
