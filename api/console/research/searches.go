package research

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/research"
	"sluice/internal/research/source"
)

const (
	researchURL    = "/research"
	newSearchURL   = researchURL + "/new"
	pipelinesURL   = researchURL + "/pipelines"
	newPipelineURL = pipelinesURL + "/new"
	leadSourcesURL = researchURL + "/sources"
)

func researchTabs(v *page.Request, current string) []ui.Link {
	tabs := []ui.Link{{Label: text.T(v.Ctx, "research.searches"), URL: researchURL}, {Label: text.T(v.Ctx, "research.pipelines"), URL: pipelinesURL}}
	if research.ListSources.Allows(v.Actor) {
		tabs = append(tabs, ui.Link{Label: text.T(v.Ctx, "research.sources"), URL: leadSourcesURL})
	}
	for i := range tabs {
		tabs[i].Current = tabs[i].URL == current
	}
	return tabs
}

// sourceChoice is the sources that can be searched, and the one that a form is for. Without any, that is empty.
type sourceChoice struct {
	available []research.SourceCapability
	chosen    source.Source
	mayAdd    bool
}

func loadSourceChoice(v *page.Request) (sourceChoice, error) {
	all, err := page.Invoke(v, research.GetCapabilities, op.Nothing{})
	choice := sourceChoice{
		available: slices.DeleteFunc(all.Sources, func(s research.SourceCapability) bool { return !s.Available }), mayAdd: research.SaveSource.Allows(v.Actor),
	}
	wanted := source.Source(cmp.Or(v.Posted.Get("source"), v.Echo.QueryParam("source")))
	for i, s := range choice.available {
		if i == 0 || s.Source == wanted {
			choice.chosen = s.Source
		}
	}
	return choice, err
}

func showSearches(v *page.Request) error {
	log, err := page.Invoke(v, research.ListJobs, research.JobFilter{Cursor: v.Cursor()})
	if err != nil {
		return err
	}
	var choice sourceChoice
	if len(log.Items) == 0 {
		if choice, err = loadSourceChoice(v); err != nil {
			return err
		}
	}
	return v.Show(text.T(v.Ctx, "research.title"), searchesPage(researchTabs(v, researchURL), choice, log.Items, v.LogLinks(log.NextCursor), v.Echo.Request().URL.RequestURI()))
}

// newSearchView has a quote once the person has asked for one.
type newSearchView struct {
	sourceChoice
	form  *ui.Form
	quote *research.SearchQuote
	// criteria, usage and requestID go with the quote.
	criteria  source.Criteria
	usage     research.SearchQuota
	requestID string
}

func showNewSearch(v *page.Request) error { return showSearchForm(v, newSearchView{}) }

func showSearchForm(v *page.Request, view newSearchView) (err error) {
	if view.sourceChoice, err = loadSourceChoice(v); err != nil {
		return err
	}
	view.form = v.Form(newSearchURL, criteriaValues("", source.Criteria{MaxResults: source.DefaultResults}))
	return v.Show(text.T(v.Ctx, "research.new"), newSearchPage(view))
}

// submitSearch shows a quote, and starts the search once the person has agreed to one. That is its cap.
func submitSearch(v *page.Request) (err error) {
	f := v.Posted
	view := newSearchView{criteria: readCriteria(f, ""), requestID: newRequestID()}
	if agreed := f.Whole("maxCredits"); agreed != nil {
		started, err := page.Invoke(v, research.Search, research.LeadSearch{Criteria: view.criteria, Spending: research.Spending{RequestID: f.Get("requestId"), MaxCredits: *agreed}})
		if err != nil {
			return v.Refused(err, showNewSearch)
		}
		return v.Redirect(research.JobPath(started.JobID))
	}
	quote, err := page.Invoke(v, research.GetQuote, view.criteria)
	if err != nil {
		return v.Refused(err, showNewSearch)
	}
	if view.usage, err = page.Invoke(v, research.GetUsage, op.Nothing{}); err != nil {
		return err
	}
	view.quote = &quote
	return showSearchForm(v, view)
}

// newRequestID goes into a form, so that sending that twice starts one search.
func newRequestID() string { return "console:" + uuid.NewString() }

func showSearch(v *page.Request) error {
	status, err := page.Invoke(v, research.GetStatus, research.ByJob{JobID: v.ID().String()})
	if err != nil {
		return err
	}
	return v.Show(searchTitle(status.Job.Input), searchPage(status))
}

func cancelSearch(v *page.Request) error {
	if _, err := page.Invoke(v, research.Cancel, research.ByJob{JobID: v.ID().String()}); err != nil {
		return v.Refused(err, showSearch)
	}
	return v.Done(research.JobPath(v.ID()), "done.search_cancelled")
}

// searchTitle says what was looked for, and where.
func searchTitle(c source.Criteria) string {
	what := listed(" ", c.Keyword, c.Category)
	if c.LinkedInParams != nil {
		what = listed(", ", append(source.Texts(c.LinkedInParams.PersonTitle), what)...)
	}
	where := c.Country
	if c.Source.IsMap() {
		where = listed(", ", c.City, c.State, c.Country)
	}
	if runes := []rune(what); len(runes) > 80 {
		what = string(runes[:80]) + "…"
	}
	return listed(" · ", what, where)
}

// listed joins the parts that are not empty.
func listed(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
