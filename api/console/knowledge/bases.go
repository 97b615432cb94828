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
		Kind:     knowledge.Bases,
		creation: op.Spec(knowledge.CreateBase),
		update:   op.Spec(knowledge.UpdateBase),
		open:     openBase,
		fields:   baseFields,
		create:   createBase,
		save:     saveBase,
	}
}

func openBase(r *page.Request) (openMaterial, error) {
	base, err := page.Invoke(r, knowledge.GetBase, op.ByID{ID: r.ID()})
	return openMaterial{
		Material: base.Material,
		Binders:  base.Binders,
		values:   url.Values{embeddingField: chosenValue(base.EmbeddingModelID)},
		overview: func() (templ.Component, error) { return baseOverview(r, base) },
	}, err
}

func baseFields(r *page.Request, f *ui.Form) (templ.Component, error) {
	models, err := page.ListAll(r, model.ListEmbedding)
	if err != nil {
		return nil, err
	}
	options := []ui.Option{{Label: text.T(r.Ctx, "bases.no_model")}}
	for _, m := range models {
		options = append(options, ui.Option{Value: m.ID.String(), Label: m.Name})
	}
	field := ui.Field{
		Name:  embeddingField,
		Label: text.T(r.Ctx, "bases.model"),
		Hint:  text.T(r.Ctx, "bases.model_hint"),
	}
	return f.Select(field, options), nil
}

func createBase(r *page.Request, material knowledge.NewMaterial) (uuid.UUID, error) {
	in := knowledge.NewBase{NewMaterial: material, EmbeddingModelID: chosenID(r.Posted, embeddingField)}
	base, err := page.Invoke(r, knowledge.CreateBase, in)
	return base.ID, err
}

func saveBase(r *page.Request, change knowledge.MaterialChange) error {
	in := knowledge.BaseChange{MaterialChange: change, EmbeddingModelID: op.Some(chosenID(r.Posted, embeddingField))}
	_, err := page.Invoke(r, knowledge.UpdateBase, in)
	return err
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

// baseOverview has the hits of the search in the query, or else the base's documents.
func baseOverview(r *page.Request, base knowledge.KnowledgeBase) (templ.Component, error) {
	view := baseView{
		KnowledgeBase: base,
		url:           paths.Material(knowledge.Bases, base.ID),
		search:        r.Query(),
		mayEdit:       knowledge.AddDocument.Allows(r.Actor),
	}
	if query := view.search.Get("query"); query != "" {
		hits, err := page.Invoke(r, knowledge.Search, knowledge.KnowledgeQuery{
			Query:  query,
			BaseID: base.ID,
			Limit:  20,
		})
		if fault.Is(err, fault.InvalidInput) {
			view.search.Refusal = r.Pipeline.Explain(r.Ctx, knowledge.Search.Name, err)
		} else if err != nil {
			return nil, err
		}
		view.hits = &hits
		return basePage(view), nil
	}
	pager := r.Pager(view.url)
	list, err := page.Invoke(r, knowledge.ListDocuments, knowledge.PageIn{ID: base.ID, Page: pager.Page()})
	if err != nil {
		return nil, err
	}
	view.documents = list.Items
	view.pages = pager.Links(list.Total)
	view.upload = r.Form(view.url+"/documents", nil)
	view.liveURL = view.url + "?" + r.Echo.QueryString()
	return basePage(view), nil
}
