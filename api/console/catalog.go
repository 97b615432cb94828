package console

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"sluice/api/console/reveal"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/catalog"
	"sluice/internal/op"
	"sluice/internal/registry"
)

type galleryView struct {
	form    *ui.Form
	results catalog.Results
	pages   []ui.Link

	mayConnect, mayConfigure bool
}

func showCatalog(v *visit) error {
	f := &ui.Form{Values: v.http.QueryParams()}
	in := catalog.SearchInput{
		Query: f.Get("q"), Category: f.Get("category"), Auth: catalog.Auth(f.Get("auth")), State: f.Get("state"), Page: max(f.Number("page"), 1),
	}
	results, err := invoke(v, catalog.Search, in)
	if err != nil {
		return err
	}
	view := galleryView{form: f, results: results, mayConnect: len(v.sides()) > 0, mayConfigure: catalog.SaveClient.Allows(v.actor)}
	link := func(label string, page int32) {
		query := maps.Clone(f.Values)
		query.Set("page", strconv.Itoa(int(page)))
		view.pages = append(view.pages, ui.Link{Label: label, URL: catalogURL + "?" + query.Encode()})
	}
	if in.Page > 1 {
		link(text.T(v.ctx, "paging.previous"), in.Page-1)
	}
	if int64(in.Page)*catalog.PageSize < results.Total {
		link(text.T(v.ctx, "paging.next"), in.Page+1)
	}
	return v.serversTab(catalogURL, galleryActions(registry.Start.Allows(v.actor), catalog.AddService.Allows(v.actor)), gallery(view))
}

// choosableServices are for a form that offers each service as a choice. A mirror is too large for that, so its servers
// come along only once someone has connected them.
func (v *visit) choosableServices() (all []catalog.Listing, callbackURL string, err error) {
	for _, in := range []catalog.SearchInput{
		{Source: catalog.SourceOrganization}, {Source: catalog.SourceCurated}, {Source: catalog.SourceRegistry, State: "connected"},
	} {
		for more := true; more; {
			in.Page++
			results, err := invoke(v, catalog.Search, in)
			if err != nil {
				return nil, "", err
			}
			all, callbackURL, more = append(all, results.Items...), results.CallbackURL, int64(in.Page)*catalog.PageSize < results.Total
		}
	}
	return all, callbackURL, nil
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
	slices.SortFunc(options, func(a, b ui.Option) int { return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	return append([]ui.Option{{Label: none}}, options...)
}
