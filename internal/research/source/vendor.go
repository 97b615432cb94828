package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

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
func (m VendorMapping) Read(c *Criteria, at Position, answer VendorAnswer) (Page, *Failure) {
	result, failure := contentOf(answer.Result)
	if failure != nil {
		return Page{}, failure
	}
	variables := map[string]any{"result": result}
	value, err := evaluate(resultEnvironment, m.Records, variables)
	items, isList := value.(traits.Lister)
	switch {
	case err != nil:
		return Page{}, mappingFailure("records", err)
	case value == types.NullValue:
		return Page{End: Exhausted}, nil
	case !isList:
		return Page{}, mappingFailure("records", fmt.Errorf("it gives a %s, not a list", value.Type().TypeName()))
	case items.Size().(types.Int) > maxVendorRecords:
		return Page{}, &Failure{Reason: i18n.New("research_source.page_too_large")}
	}

	candidates, err := m.candidates(c, items, answer)
	if err != nil {
		return Page{}, mappingFailure("record", err)
	}
	page := Page{Candidates: candidates}
	hasNextPage := len(page.Candidates) >= at.Limit
	if m.Next != "" {
		page.Cursor, hasNextPage, err = m.next(variables)
		if err != nil {
			return Page{}, mappingFailure("next", err)
		}
	}
	if !hasNextPage {
		page.End = Exhausted
	}
	return page, nil
}

// contentOf is a result's structured content, or else the JSON in its first text.
func contentOf(raw json.RawMessage) (content any, _ *Failure) {
	if len(raw) > maxVendorResult {
		return nil, &Failure{Reason: i18n.New("research_source.result_too_large")}
	}
	var result struct {
		Structured json.RawMessage `json:"structuredContent"`
		Content    []struct {
			Text string `json:"text"`
		} `json:"content"`
	}
	_ = rawjson.Unmarshal(raw, &result) // Any other shape holds no JSON either.
	text := []byte(result.Structured)
	isStructured := len(text) > 0 && string(text) != "null"
	if !isStructured && len(result.Content) > 0 {
		text = []byte(result.Content[0].Text)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&content) != nil || content == nil {
		return nil, &Failure{Reason: i18n.New("research_source.result_not_json")}
	}
	return convertNumbers(content), nil
}

// convertNumbers replaces each json.Number with a value that CEL takes. Whole numbers keep all of their digits, since
// they are often ids: as an int64, or as a string if they are too large for that.
func convertNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		isWhole := !strings.ContainsAny(value.String(), ".eE")
		if fraction, err := value.Float64(); err == nil && !isWhole {
			return fraction
		}
		return value.String()
	case []any:
		for i := range value {
			value[i] = convertNumbers(value[i])
		}
	case map[string]any:
		for name := range value {
			value[name] = convertNumbers(value[name])
		}
	}
	return value
}

// candidates maps each item to a candidate. It returns an error only if the mapping fails on every item.
func (m VendorMapping) candidates(c *Criteria, items traits.Lister, answer VendorAnswer) ([]Candidate, error) {
	program, err := compile(itemEnvironment, m.Record)
	if err != nil {
		return nil, err
	}
	var candidates []Candidate
	var lastErr error
	failures := 0
	for item := items.Iterator(); item.HasNext() == types.True; {
		r, err := readRecord(program, item.Next(), c.Source)
		if err != nil {
			lastErr = err
			failures++
			candidates = append(candidates, Candidate{Verdict: HeldOut})
			continue
		}
		evidence := LeadEvidence{URL: validLink(r.text("url")), SeenAt: answer.SeenAt.UTC(), Attribution: answer.Vendor}
		if c.Source == LinkedIn {
			candidates = append(candidates, r.personCandidate(c, evidence))
		} else {
			candidates = append(candidates, r.storeCandidate(c, evidence))
		}
	}
	if failures == len(candidates) {
		return nil, lastErr
	}
	return candidates, nil
}

func (m VendorMapping) next(variables map[string]any) (cursor string, more bool, _ error) {
	value, err := evaluate(resultEnvironment, m.Next, variables)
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
		if isUsableCursor(string(value)) {
			return string(value), value != "", nil
		}
	}
	return "", false, errors.New("it gives neither a cursor of up to 4,096 bytes nor true or false")
}
