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
		open: func(v *page.Request) (openMaterial, error) {
			b, err := page.Invoke(v, knowledge.GetBase, op.ByID{ID: v.ID()})
			values := url.Values{embeddingField: chosenValue(b.EmbeddingModelID)}
			return openMaterial{b.Material, b.Binders, values, func() (templ.Component, error) { return baseOverview(v, b) }}, err
		},
		fields: func(v *page.Request, f *ui.Form) (templ.Component, error) {
			models, err := page.ListAll(v, model.ListEmbedding)
			return f.Select(ui.Field{Name: embeddingField, Label: text.T(v.Ctx, "bases.model"), Hint: text.T(v.Ctx, "bases.model_hint")}, append(
				[]ui.Option{{Label: text.T(v.Ctx, "bases.no_model")}},
				op.Map(models, func(m model.EmbeddingModel) ui.Option { return ui.Option{Value: m.ID.String(), Label: m.Name} })...,
			)), err
		},
		create: func(v *page.Request, in knowledge.NewMaterial) (uuid.UUID, error) {
			b, err := page.Invoke(v, knowledge.CreateBase, knowledge.NewBase{NewMaterial: in, EmbeddingModelID: chosenID(v.Posted, embeddingField)})
			return b.ID, err
		},
		save: func(v *page.Request, in knowledge.MaterialChange) error {
			_, err := page.Invoke(v, knowledge.UpdateBase, knowledge.BaseChange{MaterialChange: in, EmbeddingModelID: op.Some(chosenID(v.Posted, embeddingField))})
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

func baseOverview(v *page.Request, b knowledge.KnowledgeBase) (templ.Component, error) {
	view := baseView{KnowledgeBase: b, url: paths.Material(knowledge.Bases, b.ID), search: v.Query(), mayEdit: knowledge.AddDocument.Allows(v.Actor)}
	if query := view.search.Get("query"); query != "" {
		hits, err := page.Invoke(v, knowledge.Search, knowledge.KnowledgeQuery{Query: query, BaseID: b.ID, Limit: 20})
		if view.hits = &hits; fault.Is(err, fault.InvalidInput) {
			view.search.Refusal, err = v.Pipeline.Explain(v.Ctx, knowledge.Search.Name, err), nil
		}
		return basePage(view), err
	}
	pager := v.Pager(view.url)
	list, err := page.Invoke(v, knowledge.ListDocuments, knowledge.PageIn{ID: b.ID, Page: pager.Page()})
	view.documents, view.pages, view.upload = list.Items, pager.Links(list.Total), v.Form(view.url+"/documents", nil)
	view.liveURL = view.url + "?" + v.Echo.QueryString()
	return basePage(view), err
}
