package console

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"sluice/api/console/reveal"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/catalog"
	"sluice/internal/op"
)

func showCatalog(v *visit) error {
	f := &ui.Form{Values: v.http.QueryParams()}
	in := catalog.SearchInput{Query: f.Get("q"), Category: f.Get("category"), Page: max(f.Number("page"), 1)}
	results, err := invoke(v, catalog.Search, in)
	if err != nil {
		return err
	}
	at := func(page int32) string {
		return catalogURL + "?" + url.Values{"q": {in.Query}, "category": {in.Category}, "page": {strconv.Itoa(int(page))}}.Encode()
	}
	var pages []ui.Link
	if in.Page > 1 {
		pages = append(pages, ui.Link{Label: text.T(v.ctx, "paging.previous"), URL: at(in.Page - 1)})
	}
	if int(in.Page)*catalog.PageSize < results.Total {
		pages = append(pages, ui.Link{Label: text.T(v.ctx, "paging.next"), URL: at(in.Page + 1)})
	}
	action := templ.Component(templ.NopComponent)
	if catalog.AddService.Allows(v.actor) {
		action = ui.Add(text.T(v.ctx, "service.new"), "/mcp-servers/new-service")
	}
	return v.serversTab(catalogURL, action, catalogPage(f, results, pages, len(v.sides()) > 0, catalog.SaveClient.Allows(v.actor)))
}

// wholeCatalog reads every page, for a form that offers each service as a choice.
func (v *visit) wholeCatalog() (all []catalog.Listing, callbackURL string, err error) {
	for page := int32(1); ; page++ {
		results, err := invoke(v, catalog.Search, catalog.SearchInput{Page: page})
		if all = append(all, results.Items...); err != nil || len(results.Items) < catalog.PageSize {
			return all, results.CallbackURL, err
		}
	}
}

// serviceOptions lists services by name, after the choice of none.
func serviceOptions(none string, services []catalog.Listing) []ui.Option {
	options := op.Map(services, func(s catalog.Listing) ui.Option { return ui.Option{Value: s.Key, Label: reveal.Flat(s.Name)} })
	slices.SortFunc(options, func(a, b ui.Option) int { return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	return append([]ui.Option{{Label: none}}, options...)
}
