package console

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/google/uuid"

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
		open: func(v *visit) (openMaterial, error) {
			b, err := invoke(v, knowledge.GetBase, op.ByID{ID: v.id()})
			values := url.Values{embeddingField: chosenValue(b.EmbeddingModelID)}
			return openMaterial{b.Material, b.Binders, values, func() (templ.Component, error) { return v.baseOverview(b) }}, err
		},
		fields: func(v *visit, f *ui.Form) (templ.Component, error) {
			models, err := listAll(v, model.ListEmbedding)
			return f.Select(ui.Field{Name: embeddingField, Label: text.T(v.ctx, "bases.model"), Hint: text.T(v.ctx, "bases.model_hint")}, append(
				[]ui.Option{{Label: text.T(v.ctx, "bases.no_model")}},
				op.Map(models, func(m model.EmbeddingModel) ui.Option { return ui.Option{Value: m.ID.String(), Label: m.Name} })...,
			)), err
		},
		create: func(v *visit, in knowledge.NewMaterial) (uuid.UUID, error) {
			b, err := invoke(v, knowledge.CreateBase, knowledge.NewBase{NewMaterial: in, EmbeddingModelID: chosenID(v.posted, embeddingField)})
			return b.ID, err
		},
		save: func(v *visit, in knowledge.MaterialChange) error {
			_, err := invoke(v, knowledge.UpdateBase, knowledge.BaseChange{MaterialChange: in, EmbeddingModelID: op.Some(chosenID(v.posted, embeddingField))})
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

func (v *visit) baseOverview(b knowledge.KnowledgeBase) (templ.Component, error) {
	view := baseView{KnowledgeBase: b, url: materialURL(knowledge.Bases, b.ID), search: v.query(), mayEdit: knowledge.AddDocument.Allows(v.actor)}
	if query := view.search.Get("query"); query != "" {
		hits, err := invoke(v, knowledge.Search, knowledge.KnowledgeQuery{Query: query, BaseID: b.ID, Limit: 20})
		if view.hits = &hits; fault.Is(err, fault.InvalidInput) {
			view.search.Refusal, err = v.Pipeline.Explain(v.ctx, knowledge.Search.Name, err), nil
		}
		return basePage(view), err
	}
	pager := v.pager(view.url)
	list, err := invoke(v, knowledge.ListDocuments, knowledge.PageIn{ID: b.ID, Page: pager.page()})
	view.documents, view.pages, view.upload = list.Items, pager.links(list.Total), v.form(view.url+"/documents", nil)
	view.liveURL = view.url + "?" + v.http.QueryString()
	return basePage(view), err
}
