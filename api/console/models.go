package console

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/servers/model"
)

func modelURL(id uuid.UUID) string { return "/models/" + id.String() }

func showModels(v *visit) error {
	pager := v.pager("/models")
	models, err := invoke(v, model.List, pager.page())
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "models.title"), modelsPage(model.Create.Allows(v.actor), models.Items, pager.links(models.Total)))
}

func showNewModel(v *visit) error {
	if err := admit(v, model.Create); err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "models.new"), newModelPage(v.form("/models/new", url.Values{"provider": {string(llm.OpenAI)}, "kind": {string(model.Chat)}})))
}

func readTerms(f *ui.Form) model.Terms {
	terms := model.Terms{
		BaseURL: new(f.Get("base_url")), InputPrice: cmp.Or(f.Decimal("input_price"), new(0.0)), OutputPrice: cmp.Or(f.Decimal("output_price"), new(0.0)),
		MaxOutputTokens: new(f.Number("max_output_tokens")),
	}
	if key := f.Get("api_key"); key != "" {
		terms.APIKey = &key
	}
	return terms
}

func createModel(v *visit) error {
	f := v.posted
	m, err := invoke(v, model.Create, model.NewModel{
		Name: cmp.Or(f.Get("name"), f.Get("model")), Provider: llm.Provider(f.Get("provider")), Model: f.Get("model"), Terms: readTerms(f),
		Kind: model.Kind(f.Get("kind")),
	})
	if err != nil {
		return v.refused(err, showNewModel)
	}
	return v.done(modelURL(m.ID), "done.saved")
}

func showModel(v *visit) error {
	if err := admit(v, model.Update); err != nil {
		return err
	}
	m, err := invoke(v, model.Get, op.ByID{ID: v.id()})
	if err != nil {
		return err
	}
	values := url.Values{
		"name": {m.Name}, "provider": {string(m.Provider)}, "model": {m.Model},
		"input_price": ui.Decimal(&m.InputPrice), "output_price": ui.Decimal(&m.OutputPrice),
	}
	if m.BaseURL != m.Provider.DefaultBaseURL() {
		values.Set("base_url", m.BaseURL)
	}
	if m.MaxOutputTokens > 0 {
		values.Set("max_output_tokens", fmt.Sprint(m.MaxOutputTokens))
	}
	return v.page(m.Name, modelPage(m, v.form(modelURL(m.ID), values)))
}

func saveModel(v *visit) error {
	f := v.posted
	if _, err := invoke(v, model.Update, model.ModelChange{
		ID: v.id(), Name: new(cmp.Or(f.Get("name"), f.Get("model"))), Provider: llm.Provider(f.Get("provider")), Model: new(f.Get("model")), Terms: readTerms(f),
	}); err != nil {
		return v.refused(err, showModel)
	}
	return v.done(modelURL(v.id()), "done.saved")
}

func testModel(v *visit) error {
	switch result, err := invoke(v, model.Test, op.ByID{ID: v.id()}); {
	case err != nil:
		return v.refused(err, showModel)
	case !result.OK:
		return v.refused(fault.New(fault.Conflict, "%s", result.Error), showModel)
	}
	return v.done(modelURL(v.id()), "done.model_tested")
}

func deleteModel(v *visit) error {
	if _, err := invoke(v, model.Delete, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showModels)
	}
	return v.done("/models", "done.model_deleted")
}
