package settings

import (
	"cmp"
	"fmt"
	"net/url"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/servers/model"
)

func modelURL(id uuid.UUID) string { return "/models/" + id.String() }

func showModels(v *page.Request) error {
	pager := v.Pager("/models")
	models, err := page.Invoke(v, model.List, pager.Page())
	if err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "models.title"), modelsPage(model.Create.Allows(v.Actor), models.Items, pager.Links(models.Total)))
}

func showNewModel(v *page.Request) error {
	if err := page.Admit(v, model.Create); err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "models.new"), newModelPage(v.Form("/models/new", url.Values{"provider": {string(llm.OpenAI)}, "kind": {string(model.Chat)}})))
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

func createModel(v *page.Request) error {
	f := v.Posted
	m, err := page.Invoke(v, model.Create, model.NewModel{
		Name: cmp.Or(f.Get("name"), f.Get("model")), Provider: llm.Provider(f.Get("provider")), Model: f.Get("model"), Terms: readTerms(f),
		Kind: model.Kind(f.Get("kind")),
	})
	if err != nil {
		return v.Refused(err, showNewModel)
	}
	return v.Done(modelURL(m.ID), "done.saved")
}

func showModel(v *page.Request) error {
	if err := page.Admit(v, model.Update); err != nil {
		return err
	}
	m, err := page.Invoke(v, model.Get, op.ByID{ID: v.ID()})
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
	return v.Show(m.Name, modelPage(m, v.Form(modelURL(m.ID), values)))
}

func saveModel(v *page.Request) error {
	f := v.Posted
	if _, err := page.Invoke(v, model.Update, model.ModelChange{
		ID: v.ID(), Name: new(cmp.Or(f.Get("name"), f.Get("model"))), Provider: llm.Provider(f.Get("provider")), Model: new(f.Get("model")), Terms: readTerms(f),
	}); err != nil {
		return v.Refused(err, showModel)
	}
	return v.Done(modelURL(v.ID()), "done.saved")
}

func testModel(v *page.Request) error {
	switch result, err := page.Invoke(v, model.Test, op.ByID{ID: v.ID()}); {
	case err != nil:
		return v.Refused(err, showModel)
	case !result.OK:
		return v.Refused(fault.New(fault.Conflict, "%s", result.Error), showModel)
	}
	return v.Done(modelURL(v.ID()), "done.model_tested")
}

func deleteModel(v *page.Request) error {
	if _, err := page.Invoke(v, model.Delete, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showModels)
	}
	return v.Done("/models", "done.model_deleted")
}
