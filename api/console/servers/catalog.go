package servers

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/ui/reveal"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/mirror"
)

// CatalogView is one page of a search in the catalog.
type CatalogView struct {
	path    string
	form    *ui.Form
	results catalog.Results
	pages   []ui.Link

	mayConnect, mayConfigure, mayBind bool
}

func showCatalog(r *page.Request) error {
	view, err := SearchCatalog(r, catalogURL)
	if err != nil {
		return err
	}
	actions := catalogActions(mirror.Start.Allows(r.Actor), catalog.AddService.Allows(r.Actor))
	return showListTab(r, catalogURL, actions, catalogPage(view))
}

// SearchCatalog runs the search that the query asks for. Its form and its links lead to path.
func SearchCatalog(r *page.Request, path string) (CatalogView, error) {
	f := r.Query()
	in := catalog.SearchInput{
		Query:    f.Get("q"),
		Category: f.Get("category"),
		Auth:     catalog.Auth(f.Get("auth")),
		State:    f.Get("state"),
		Page:     max(f.Number("page"), 1),
	}
	results, err := page.Invoke(r, catalog.Search, in)
	view := CatalogView{
		path:         path,
		form:         f,
		results:      results,
		mayConnect:   len(AllowedSides(r)) > 0,
		mayConfigure: catalog.SaveClient.Allows(r.Actor),
		mayBind:      agent.SaveDraft.Allows(r.Actor),
	}
	link := func(label string, page int32) {
		query := maps.Clone(f.Values)
		query.Set("page", strconv.Itoa(int(page)))
		view.pages = append(view.pages, ui.Link{Label: label, URL: path + "?" + query.Encode()})
	}
	if in.Page > 1 {
		link(text.T(r.Ctx, "paging.previous"), in.Page-1)
	}
	if int64(in.Page)*catalog.PageSize < results.Total {
		link(text.T(r.Ctx, "paging.next"), in.Page+1)
	}
	return view, err
}

// choosableServices are for a form that offers each service as a choice. A mirror is too large for that, so its servers
// come along only once someone has connected them.
func choosableServices(r *page.Request) ([]catalog.Listing, error) {
	var all []catalog.Listing
	for _, search := range []catalog.SearchInput{
		{Source: catalog.SourceOrganization},
		{Source: catalog.SourceCurated},
		{Source: catalog.SourceRegistry, State: "connected"},
	} {
		found, err := SearchAll(r, search)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// SearchAll reads every page of a search in the catalog.
func SearchAll(r *page.Request, search catalog.SearchInput) ([]catalog.Listing, error) {
	var all []catalog.Listing
	for search.Page = 1; ; search.Page++ {
		results, err := page.Invoke(r, catalog.Search, search)
		if err != nil {
			return nil, err
		}
		all = append(all, results.Items...)
		if int64(search.Page)*catalog.PageSize >= results.Total {
			return all, nil
		}
	}
}

// serviceOptions lists services by name, after the choice of none.
func serviceOptions(none string, services []catalog.Listing) []ui.Option {
	options := op.Map(services, func(s catalog.Listing) ui.Option {
		if s.Source == catalog.SourceRegistry {
			// Anyone can publish a server that is called Notion.
			s.Name += " (" + s.Key + ")"
		}
		return ui.Option{Value: s.Key, Label: reveal.Flat(s.Name)}
	})
	slices.SortFunc(options, func(a, b ui.Option) int {
		return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label))
	})
	return append([]ui.Option{{Label: none}}, options...)
}
