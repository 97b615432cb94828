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

func researchTabs(r *page.Request, current string) []ui.Link {
	tabs := ui.TabList{Current: current}
	tabs.Add(researchURL, text.T(r.Ctx, "research.searches"))
	tabs.Add(pipelinesURL, text.T(r.Ctx, "research.pipelines"))
	if research.ListSources.Allows(r.Actor) {
		tabs.Add(leadSourcesURL, text.T(r.Ctx, "research.sources"))
	}
	return tabs.Links
}

// sourceChoice has the sources that can be searched, and the source that a form is for. That is empty if there are
// none.
type sourceChoice struct {
	available []research.SourceCapability
	chosen    source.Source
	mayAdd    bool
}

func loadSourceChoice(r *page.Request) (sourceChoice, error) {
	all, err := page.Invoke(r, research.GetCapabilities, op.Nothing{})
	choice := sourceChoice{
		available: slices.DeleteFunc(all.Sources, func(s research.SourceCapability) bool { return !s.Available }),
		mayAdd:    research.SaveSource.Allows(r.Actor),
	}
	wanted := source.Source(cmp.Or(r.Posted.Get("source"), r.Echo.QueryParam("source")))
	for i, s := range choice.available {
		if i == 0 || s.Source == wanted {
			choice.chosen = s.Source
		}
	}
	return choice, err
}

func showSearches(r *page.Request) error {
	log, err := page.Invoke(r, research.ListJobs, research.JobFilter{Cursor: r.Cursor()})
	if err != nil {
		return err
	}
	var choice sourceChoice
	if len(log.Items) == 0 {
		if choice, err = loadSourceChoice(r); err != nil {
			return err
		}
	}
	body := searchesPage(
		researchTabs(r, researchURL),
		choice,
		log.Items,
		r.LogLinks(log.NextCursor),
		r.Echo.Request().URL.RequestURI(),
	)
	return r.Show(text.T(r.Ctx, "research.title"), body)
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

func showNewSearch(r *page.Request) error { return showSearchForm(r, newSearchView{}) }

func showSearchForm(r *page.Request, view newSearchView) (err error) {
	if view.sourceChoice, err = loadSourceChoice(r); err != nil {
		return err
	}
	view.form = r.Form(newSearchURL, criteriaValues("", source.Criteria{MaxResults: source.DefaultResults}))
	return r.Show(text.T(r.Ctx, "research.new"), newSearchPage(view))
}

// submitSearch first shows a quote. Once the person has agreed to the quote, it starts the search with the quote as its
// cap.
func submitSearch(r *page.Request) (err error) {
	f := r.Posted
	view := newSearchView{criteria: readCriteria(f, ""), requestID: newRequestID()}
	if agreed := f.Whole("maxCredits"); agreed != nil {
		started, err := page.Invoke(r, research.Search, research.LeadSearch{
			Criteria: view.criteria,
			Spending: research.Spending{RequestID: f.Get("requestId"), MaxCredits: *agreed},
		})
		if err != nil {
			return r.Refused(err, showNewSearch)
		}
		return r.Redirect(research.JobPath(started.JobID))
	}
	quote, err := page.Invoke(r, research.GetQuote, view.criteria)
	if err != nil {
		return r.Refused(err, showNewSearch)
	}
	if view.usage, err = page.Invoke(r, research.GetUsage, op.Nothing{}); err != nil {
		return err
	}
	view.quote = &quote
	return showSearchForm(r, view)
}

// newRequestID is an idempotency key for a form, so that sending the form twice starts one search.
func newRequestID() string { return "console:" + uuid.NewString() }

func showSearch(r *page.Request) error {
	status, err := page.Invoke(r, research.GetStatus, research.ByJob{JobID: r.ID().String()})
	if err != nil {
		return err
	}
	return r.Show(searchTitle(status.Job.Input), searchPage(status))
}

func cancelSearch(r *page.Request) error {
	if _, err := page.Invoke(r, research.Cancel, research.ByJob{JobID: r.ID().String()}); err != nil {
		return r.Refused(err, showSearch)
	}
	return r.Done(research.JobPath(r.ID()), "done.search_cancelled")
}

// searchTitle says what was looked for, and where.
func searchTitle(c source.Criteria) string {
	what := joinNonEmpty(" ", c.Keyword, c.Category)
	if c.LinkedInParams != nil {
		what = joinNonEmpty(", ", append(source.Texts(c.LinkedInParams.PersonTitle), what)...)
	}
	where := c.Country
	if c.Source.IsMap() {
		where = joinNonEmpty(", ", c.City, c.State, c.Country)
	}
	if runes := []rune(what); len(runes) > 80 {
		what = string(runes[:80]) + "…"
	}
	return joinNonEmpty(" · ", what, where)
}

// joinNonEmpty joins the parts that are not empty.
func joinNonEmpty(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
