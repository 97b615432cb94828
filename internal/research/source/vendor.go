package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/traits"

	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
)

const (
	maxVendorResult  = 4 << 20
	maxVendorRecords = 1000
)

// VendorAnswer is the result of a vendor's tool.
type VendorAnswer struct {
	Result json.RawMessage
	SeenAt time.Time
	// Vendor names the connection and its tool.
	Vendor string
}

// Read takes the leads out of a vendor's answer. A record that the mapping fails on is held out, unless it fails on all.
func (m VendorMapping) Read(c *Criteria, at Position, answer VendorAnswer) (Page, *Setback) {
	result, setback := contentOf(answer.Result)
	if setback != nil {
		return Page{}, setback
	}
	variables := map[string]any{"result": result}
	value, err := evaluate(overResult, m.Records, variables)
	items, isList := value.(traits.Lister)
	switch {
	case err != nil:
		return Page{}, mappingFailed("records", err)
	case value == types.NullValue:
		return Page{End: Exhausted}, nil
	case !isList:
		return Page{}, mappingFailed("records", fmt.Errorf("it gives a %s, not a list", value.Type().TypeName()))
	case items.Size().(types.Int) > maxVendorRecords:
		return Page{}, &Setback{Why: i18n.New("research_source.page_too_large")}
	}
	var page Page
	if page.Candidates, err = m.candidates(c, items, answer); err != nil {
		return Page{}, mappingFailed("record", err)
	}
	more := len(page.Candidates) >= at.Limit
	if m.Next != "" {
		if page.Cursor, more, err = m.next(variables); err != nil {
			return Page{}, mappingFailed("next", err)
		}
	}
	if !more {
		page.End = Exhausted
	}
	return page, nil
}

// contentOf is a result's structured content, or else the JSON in its first text.
func contentOf(raw json.RawMessage) (content any, _ *Setback) {
	if len(raw) > maxVendorResult {
		return nil, &Setback{Why: i18n.New("research_source.result_too_large")}
	}
	var result struct {
		Structured json.RawMessage `json:"structuredContent"`
		Content    []struct {
			Text string `json:"text"`
		} `json:"content"`
	}
	_ = rawjson.Unmarshal(raw, &result) // Any other shape holds no JSON either.
	text := []byte(result.Structured)
	if (len(text) == 0 || string(text) == "null") && len(result.Content) > 0 {
		text = []byte(result.Content[0].Text)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&content) != nil || content == nil {
		return nil, &Setback{Why: i18n.New("research_source.result_not_json")}
	}
	return withNumbers(content), nil
}

// withNumbers keeps whole numbers whole, since they are often ids.
func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		} else if fraction, err := value.Float64(); err == nil && strings.ContainsAny(value.String(), ".eE") {
			return fraction
		}
		return value.String()
	case []any:
		for i := range value {
			value[i] = withNumbers(value[i])
		}
	case map[string]any:
		for name := range value {
			value[name] = withNumbers(value[name])
		}
	}
	return value
}

func (m VendorMapping) candidates(c *Criteria, items traits.Lister, answer VendorAnswer) (all []Candidate, _ error) {
	program, err := compile(overItem, m.Record)
	if err != nil {
		return nil, err
	}
	var failure error
	failures := 0
	for item := items.Iterator(); item.HasNext() == types.True; {
		var found Candidate
		if r, err := readRecord(program, item.Next(), c.Source); err != nil {
			failure, failures = err, failures+1
		} else if evidence := (LeadEvidence{link(r.text("url")), answer.SeenAt.UTC(), answer.Vendor}); c.Source == LinkedIn {
			found = r.person(c, evidence)
		} else {
			found = r.store(c, evidence)
		}
		all = append(all, found)
	}
	if failures == len(all) {
		return nil, failure
	}
	return all, nil
}

func (m VendorMapping) next(variables map[string]any) (cursor string, more bool, _ error) {
	value, err := evaluate(overResult, m.Next, variables)
	if err != nil {
		return "", false, err
	}
	switch value := value.(type) {
	case types.Bool:
		return "", bool(value), nil
	case types.Null:
		return "", false, nil
	case types.Int:
		return strconv.FormatInt(int64(value), 10), true, nil
	case types.String:
		if usableCursor(string(value)) {
			return string(value), value != "", nil
		}
	}
	return "", false, errors.New("it gives neither a cursor of up to 4,096 bytes nor true or false")
}

// record is what the mapping made of an item.
type record map[string]any

// RecordFields are those that a source's mapping can give.
func (s Source) RecordFields() []string {
	if s == LinkedIn {
		return strings.Fields("id url name country address title company companyDomain seniority industry companyEmployeeSize currentCompanies isCurrent")
	}
	return strings.Fields("id url name country address website category email phone linkedin contactName title")
}

func readRecord(program cel.Program, item any, source Source) (record, error) {
	value, _, err := program.Eval(map[string]any{"item": item})
	if err != nil {
		return nil, err
	}
	fields, err := object(value)
	known := source.RecordFields()
	for name := range fields {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("a lead of this source has no field %s", name)
		}
	}
	return fields, err
}

func (r record) text(name string) string {
	switch value := r[name].(type) {
	case string:
		return strings.TrimSpace(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

func (r record) plain(name string) string { return plain(r.text(name)) }

// alias is the vendor's own id, by which a lead is known again after its address has changed.
func (r record) alias(source Source, vendor string) string {
	if r.text("id") == "" {
		return ""
	}
	return fmt.Sprintf("%s of %s: %s", source, vendor, r.text("id"))
}

// store makes one lead of each domain, whatever it has of the channels that were wished for.
func (r record) store(c *Criteria, evidence LeadEvidence) Candidate {
	domain := domainOf(r.text("website"))
	if evidence.URL == "" && strings.Contains(domain, ".") {
		evidence.URL = link("https://" + domain)
	}
	l := Lead{
		Source: Shopify, Name: cmp.Or(r.plain("name"), plain(domain)), Category: r.plain("category"), Address: r.plain("address"), Country: r.plain("country"),
		Website: r.plain("website"), Email: r.plain("email"), Phone: r.plain("phone"), ContactName: r.plain("contactName"), Title: r.plain("title"), Evidence: evidence,
	}
	if l.Name == "" || evidence.URL == "" {
		return Candidate{}
	}
	if profile := r.plain("linkedin"); profile != "" {
		l.Socials = []string{profile}
	}
	for _, channel := range c.RequiredChannels {
		if r.text(channel) == "" {
			l.MissingChannels = append(l.MissingChannels, channel)
		}
	}
	found := Candidate{Lead: l, Verdict: Fit, Identity: "store " + cmp.Or(domain, pageOf(evidence.URL)), Alias: r.alias(Shopify, evidence.Attribution)}
	if c.elsewhere(l.Country) {
		found.Verdict = Filtered
	}
	return found
}

// pageOf is the same for the ways to write one address. LinkedIn serves a profile under each country's name, and ignores the query.
func pageOf(address string) string {
	u, _ := url.Parse(address) // It is a link.
	domain, path := domainOf(address), strings.TrimRight(u.Path, "/")
	if within(domain, "linkedin.com") {
		return "linkedin.com" + strings.ToLower(path)
	}
	return strings.TrimSuffix(domain+path+"?"+u.RawQuery, "?")
}
