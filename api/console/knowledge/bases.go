package knowledge

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/knowledge"
	"sluice/internal/servers/model"
)

const embeddingField = "embedding_model_id"

func basePages() materialPages {
	return materialPages{
		Kind: knowledge.Bases, creation: op.Spec(knowledge.CreateBase), update: op.Spec(knowledge.UpdateBase),
		open: func(r *page.Request) (openMaterial, error) {
			b, err := page.Invoke(r, knowledge.GetBase, op.ByID{ID: r.ID()})
			values := url.Values{embeddingField: chosenValue(b.EmbeddingModelID)}
			return openMaterial{b.Material, b.Binders, values, func() (templ.Component, error) { return baseOverview(r, b) }}, err
		},
		fields: func(r *page.Request, f *ui.Form) (templ.Component, error) {
			models, err := page.ListAll(r, model.ListEmbedding)
			return f.Select(ui.Field{Name: embeddingField, Label: text.T(r.Ctx, "bases.model"), Hint: text.T(r.Ctx, "bases.model_hint")}, append(
				[]ui.Option{{Label: text.T(r.Ctx, "bases.no_model")}},
				op.Map(models, func(m model.EmbeddingModel) ui.Option { return ui.Option{Value: m.ID.String(), Label: m.Name} })...,
			)), err
		},
		create: func(r *page.Request, in knowledge.NewMaterial) (uuid.UUID, error) {
			b, err := page.Invoke(r, knowledge.CreateBase, knowledge.NewBase{NewMaterial: in, EmbeddingModelID: chosenID(r.Posted, embeddingField)})
			return b.ID, err
		},
		save: func(r *page.Request, in knowledge.MaterialChange) error {
			_, err := page.Invoke(r, knowledge.UpdateBase, knowledge.BaseChange{MaterialChange: in, EmbeddingModelID: op.Some(chosenID(r.Posted, embeddingField))})
			return err
		},
	}
}

type baseView struct {
	knowledge.KnowledgeBase
	url, liveURL   string
	search, upload *ui.Form
	mayEdit        bool
	// There are hits in place of the documents while something is searched for.
	hits      *knowledge.Hits
	documents []knowledge.Document
	pages     []ui.Link
}

func baseOverview(r *page.Request, b knowledge.KnowledgeBase) (templ.Component, error) {
	view := baseView{KnowledgeBase: b, url: paths.Material(knowledge.Bases, b.ID), search: r.Query(), mayEdit: knowledge.AddDocument.Allows(r.Actor)}
	if query := view.search.Get("query"); query != "" {
		hits, err := page.Invoke(r, knowledge.Search, knowledge.KnowledgeQuery{Query: query, BaseID: b.ID, Limit: 20})
		if view.hits = &hits; fault.Is(err, fault.InvalidInput) {
			view.search.Refusal, err = r.Pipeline.Explain(r.Ctx, knowledge.Search.Name, err), nil
		}
		return basePage(view), err
	}
	pager := r.Pager(view.url)
	list, err := page.Invoke(r, knowledge.ListDocuments, knowledge.PageIn{ID: b.ID, Page: pager.Page()})
	view.documents, view.pages, view.upload = list.Items, pager.Links(list.Total), r.Form(view.url+"/documents", nil)
	view.liveURL = view.url + "?" + r.Echo.QueryString()
	return basePage(view), err
}
