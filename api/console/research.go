package console

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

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

var researchRoutes = []route{
	get(researchURL, showSearches),
	get(newSearchURL, showNewSearch),
	post(newSearchURL, submitSearch),
	get(researchURL+"/jobs/:id", showSearch),
	post(researchURL+"/jobs/:id/cancel", cancelSearch),

	get(pipelinesURL, showPipelines),
	get(newPipelineURL, showNewPipeline),
	post(newPipelineURL, preparePipeline),
	get(pipelinesURL+"/:id", showPipeline),
	post(pipelinesURL+"/:id", savePipeline),
	post(pipelinesURL+"/:id/approve", approvePipeline),
	post(pipelinesURL+"/:id/pause", pausePipeline),
	post(pipelinesURL+"/:id/sample", samplePipeline),
	post(pipelinesURL+"/:id/feedback", giveLeadFeedback),
	post(pipelinesURL+"/:id/delete", deletePipeline),

	get(leadSourcesURL, showLeadSources),
	get(leadSourcesURL+"/:source", showLeadSource),
	post(leadSourcesURL+"/:source", saveLeadSource),
	post(leadSourcesURL+"/:source/delete", deleteLeadSource),
}

func (v *visit) researchTabs(current string) []ui.Link {
	tabs := []ui.Link{{Label: text.T(v.ctx, "research.searches"), URL: researchURL}, {Label: text.T(v.ctx, "research.pipelines"), URL: pipelinesURL}}
	if research.ListSources.Allows(v.actor) {
		tabs = append(tabs, ui.Link{Label: text.T(v.ctx, "research.sources"), URL: leadSourcesURL})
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

func (v *visit) sourceChoice() (sourceChoice, error) {
	all, err := invoke(v, research.GetCapabilities, op.Nothing{})
	choice := sourceChoice{
		available: slices.DeleteFunc(all.Sources, func(s research.SourceCapability) bool { return !s.Available }), mayAdd: research.SaveSource.Allows(v.actor),
	}
	wanted := source.Source(cmp.Or(v.posted.Get("source"), v.http.QueryParam("source")))
	for i, s := range choice.available {
		if i == 0 || s.Source == wanted {
			choice.chosen = s.Source
		}
	}
	return choice, err
}

func showSearches(v *visit) error {
	log, err := invoke(v, research.ListJobs, research.JobFilter{Cursor: v.cursor()})
	if err != nil {
		return err
	}
	var choice sourceChoice
	if len(log.Items) == 0 {
		if choice, err = v.sourceChoice(); err != nil {
			return err
		}
	}
	return v.page(text.T(v.ctx, "research.title"), searchesPage(v.researchTabs(researchURL), choice, log.Items, v.logLinks(log.NextCursor), v.http.Request().URL.RequestURI()))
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

func showNewSearch(v *visit) error { return v.newSearchPage(newSearchView{}) }

func (v *visit) newSearchPage(view newSearchView) (err error) {
	if view.sourceChoice, err = v.sourceChoice(); err != nil {
		return err
	}
	view.form = v.form(newSearchURL, criteriaValues("", source.Criteria{MaxResults: source.DefaultResults}))
	return v.page(text.T(v.ctx, "research.new"), newSearchPage(view))
}

// submitSearch shows a quote, and starts the search once the person has agreed to one. That is its cap.
func submitSearch(v *visit) (err error) {
	f := v.posted
	view := newSearchView{criteria: readCriteria(f, ""), requestID: newRequestID()}
	if agreed := f.Whole("maxCredits"); agreed != nil {
		started, err := invoke(v, research.Search, research.LeadSearch{Criteria: view.criteria, Spending: research.Spending{RequestID: f.Get("requestId"), MaxCredits: *agreed}})
		if err != nil {
			return v.refused(err, showNewSearch)
		}
		return v.redirect(research.JobPath(started.JobID))
	}
	quote, err := invoke(v, research.GetQuote, view.criteria)
	if err != nil {
		return v.refused(err, showNewSearch)
	}
	if view.usage, err = invoke(v, research.GetUsage, op.Nothing{}); err != nil {
		return err
	}
	view.quote = &quote
	return v.newSearchPage(view)
}

// newRequestID goes into a form, so that sending that twice starts one search.
func newRequestID() string { return "console:" + uuid.NewString() }

func showSearch(v *visit) error {
	status, err := invoke(v, research.GetStatus, research.ByJob{JobID: v.id().String()})
	if err != nil {
		return err
	}
	return v.page(searchTitle(status.Job.Input), searchPage(status))
}

func cancelSearch(v *visit) error {
	if _, err := invoke(v, research.Cancel, research.ByJob{JobID: v.id().String()}); err != nil {
		return v.refused(err, showSearch)
	}
	return v.done(research.JobPath(v.id()), "done.search_cancelled")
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
