package research

import (
	"fmt"
	"net/url"
	"slices"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/research"
	"sluice/internal/research/source"
	"sluice/internal/servers/connection"
)

func leadSourceURL(leadSource source.Source) string { return leadSourcesURL + "/" + string(leadSource) }

func showLeadSources(r *page.Request) error {
	all, err := page.ListAll(r, research.ListSources)
	if err != nil {
		return err
	}
	return r.Show(text.T(r.Ctx, "research.sources"), leadSourcesPage(researchTabs(r, leadSourcesURL), all))
}

func sourceInPath(r *page.Request) research.BySource {
	return research.BySource{Source: source.Source(r.Echo.Param("source"))}
}

func showLeadSource(r *page.Request) error {
	all, err := page.ListAll(r, research.ListSources)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(s research.LeadSource) bool { return s.Source == sourceInPath(r).Source })
	if i < 0 {
		return fault.Missing("source")
	}
	s := all[i]
	values := url.Values{
		"enabled": ui.On(s.Enabled), "tool": {s.Tool}, "page_size": {fmt.Sprint(s.PageSize)},
		"credits_per_record":    {fmt.Sprint(s.CreditsPerRecord)},
		"minimum_credits":       {fmt.Sprint(s.MinimumCredits)},
		"credits_per_candidate": {fmt.Sprint(s.CreditsPerCandidate)},
		"candidates_per_result": {fmt.Sprint(s.CandidatesPerResult)},
	}
	if s.BaseURL != s.Source.DefaultBaseURL() {
		values.Set("base_url", s.BaseURL)
	}
	var vendors []connection.Connection
	if m := s.Mapping; m != nil {
		values.Set("mapping.arguments", m.Arguments)
		values.Set("mapping.records", m.Records)
		values.Set("mapping.record", m.Record)
		values.Set("mapping.next", m.Next)
		if s.ConnectionID != nil {
			values.Set("connection_id", s.ConnectionID.String())
		}
		if vendors, err = page.ListAll(r, connection.On(connection.Shared, connection.List)); err != nil {
			return err
		}
	}
	body := leadSourcePage(s, r.Form(leadSourceURL(s.Source), values), vendors)
	return r.Show(text.Of(r.Ctx, "lead_source", s.Source), body)
}

func saveLeadSource(r *page.Request) error {
	f := r.Posted
	in := research.LeadSourceChange{
		BySource:         sourceInPath(r),
		Enabled:          new(f.Checked("enabled")),
		CreditsPerRecord: f.Whole("credits_per_record"),
		MinimumCredits:   f.Whole("minimum_credits"),
	}
	if key := f.Get("api_key"); key != "" {
		in.APIKey = &key
	}
	if in.Source.IsMap() {
		in.BaseURL = new(f.Get("base_url"))
	} else {
		in.ConnectionID = new(page.ParseID(f.Get("connection_id")))
		in.Tool = new(f.Get("tool"))
		in.PageSize = new(f.Number("page_size"))
		in.CreditsPerCandidate = f.Whole("credits_per_candidate")
		in.CandidatesPerResult = new(f.Number("candidates_per_result"))
		in.Mapping = &source.VendorMapping{
			Arguments: f.Text("mapping.arguments"),
			Records:   f.Text("mapping.records"),
			Record:    f.Text("mapping.record"),
			Next:      f.Text("mapping.next"),
		}
	}
	if _, err := page.Invoke(r, research.SaveSource, in); err != nil {
		return r.Refused(err, showLeadSource)
	}
	return r.Done(leadSourcesURL, "done.saved")
}

func deleteLeadSource(r *page.Request) error {
	if _, err := page.Invoke(r, research.DeleteSource, sourceInPath(r)); err != nil {
		return r.Refused(err, showLeadSource)
	}
	return r.Done(leadSourcesURL, "done.source_removed")
}
