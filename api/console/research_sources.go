package console

import (
	"fmt"
	"net/url"
	"slices"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/research"
	"sluice/internal/research/source"
	"sluice/internal/servers/connection"
)

func leadSourceURL(leadSource source.Source) string { return leadSourcesURL + "/" + string(leadSource) }

func showLeadSources(v *visit) error {
	all, err := listAll(v, research.ListSources)
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "research.sources"), leadSourcesPage(v.researchTabs(leadSourcesURL), all))
}

func (v *visit) leadSource() research.BySource {
	return research.BySource{Source: source.Source(v.http.Param("source"))}
}

func showLeadSource(v *visit) error {
	all, err := listAll(v, research.ListSources)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(s research.LeadSource) bool { return s.Source == v.leadSource().Source })
	if i < 0 {
		return fault.Missing("source")
	}
	s := all[i]
	values := url.Values{
		"enabled": ui.On(s.Enabled), "tool": {s.Tool}, "page_size": {fmt.Sprint(s.PageSize)},
		"credits_per_record": {fmt.Sprint(s.CreditsPerRecord)}, "minimum_credits": {fmt.Sprint(s.MinimumCredits)},
		"credits_per_candidate": {fmt.Sprint(s.CreditsPerCandidate)}, "candidates_per_result": {fmt.Sprint(s.CandidatesPerResult)},
	}
	if s.BaseURL != s.Source.DefaultBaseURL() {
		values.Set("base_url", s.BaseURL)
	}
	var vendors []connection.Connection
	if m := s.Mapping; m != nil {
		for name, value := range map[string]string{"arguments": m.Arguments, "records": m.Records, "record": m.Record, "next": m.Next} {
			values.Set("mapping."+name, value)
		}
		if s.ConnectionID != nil {
			values.Set("connection_id", s.ConnectionID.String())
		}
		if vendors, err = listAll(v, connection.On(connection.Shared, connection.List)); err != nil {
			return err
		}
	}
	return v.page(text.Of(v.ctx, "lead_source", s.Source), leadSourcePage(s, v.form(leadSourceURL(s.Source), values), vendors))
}

func saveLeadSource(v *visit) error {
	f := v.posted
	in := research.LeadSourceChange{
		BySource: v.leadSource(), Enabled: new(f.Checked("enabled")), CreditsPerRecord: f.Whole("credits_per_record"), MinimumCredits: f.Whole("minimum_credits"),
	}
	if key := f.Get("api_key"); key != "" {
		in.APIKey = &key
	}
	if in.Source.IsMap() {
		in.BaseURL = new(f.Get("base_url"))
	} else {
		in.ConnectionID, in.Tool, in.PageSize = new(parseID(f.Get("connection_id"))), new(f.Get("tool")), new(f.Number("page_size"))
		in.CreditsPerCandidate, in.CandidatesPerResult = f.Whole("credits_per_candidate"), new(f.Number("candidates_per_result"))
		in.Mapping = &source.VendorMapping{
			Arguments: f.Text("mapping.arguments"), Records: f.Text("mapping.records"), Record: f.Text("mapping.record"), Next: f.Text("mapping.next"),
		}
	}
	if _, err := invoke(v, research.SaveSource, in); err != nil {
		return v.refused(err, showLeadSource)
	}
	return v.done(leadSourcesURL, "done.saved")
}

func deleteLeadSource(v *visit) error {
	if _, err := invoke(v, research.DeleteSource, v.leadSource()); err != nil {
		return v.refused(err, showLeadSource)
	}
	return v.done(leadSourcesURL, "done.source_removed")
}
