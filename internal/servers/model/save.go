package model

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// Terms are what a model may be given when it is created, and when it is changed.
type Terms struct {
	BaseURL         *string  `json:"base_url,omitzero" maxLength:"2048" doc:"Empty is the provider's own API."`
	APIKey          *string  `json:"api_key,omitzero" maxLength:"8192" writeOnly:"true" doc:"Empty is none."`
	InputPrice      *float64 `json:"input_price,omitzero" minimum:"0" maximum:"10000" doc:"US dollars for a million tokens."`
	OutputPrice     *float64 `json:"output_price,omitzero" minimum:"0" maximum:"10000"`
	MaxOutputTokens *int32   `json:"max_output_tokens,omitzero" minimum:"0" maximum:"1000000" doc:"For one turn. Zero is the default."`
}

// NewModel is the input of Create.
type NewModel struct {
	Name     string       `json:"name" maxLength:"100"`
	Provider llm.Provider `json:"provider" enum:"openai,anthropic" doc:"openai is Chat Completions, at any compatible server."`
	Model    string       `json:"model" maxLength:"200" doc:"The provider's name for it."`
	Kind     Kind         `json:"kind,omitzero" enum:"chat,embedding" default:"chat" doc:"It cannot be changed."`
	Terms
}

// ModelChange is the input of Update.
type ModelChange struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	ID       uuid.UUID    `json:"id" path:"id"`
	Name     *string      `json:"name,omitzero" maxLength:"100"`
	Provider llm.Provider `json:"provider,omitzero" enum:"openai,anthropic"`
	Model    *string      `json:"model,omitzero" maxLength:"200"`
	Terms
}

// Only a person chooses where prompts and keys go.
var (
	Create = op.Operation[NewModel, Model]{
		Name: "create_model", Route: "POST /models", Status: http.StatusCreated, Needs: manages, Access: op.InPerson,
		Summary: "Add a model. This sends it no request.",
	}
	Update = op.Operation[ModelChange, Model]{
		Name: "update_model", Route: "PATCH /models/{id}", Needs: manages, Access: op.InPerson,
		Summary: "Change a model. A new provider or base_url drops its key, unless another is given.",
	}
)

func (s *Service) create(ctx context.Context, r *op.Request, in NewModel) (Model, error) {
	change := ModelChange{ID: store.NewID(), Name: &in.Name, Provider: in.Provider, Model: &in.Model, Terms: in.Terms}
	return s.save(ctx, r, change, func(*store.Tx) (db.Model, error) { return db.Model{Kind: cmp.Or(in.Kind, Chat)}, nil })
}

func (s *Service) update(ctx context.Context, r *op.Request, in ModelChange) (Model, error) {
	return s.save(ctx, r, in, func(tx *store.Tx) (db.Model, error) { return tx.LockModel(ctx, r.Actor.OrganizationID, in.ID) })
}

func (s *Service) save(ctx context.Context, r *op.Request, in ModelChange, read func(*store.Tx) (db.Model, error)) (saved Model, err error) {
	if err := s.clean(ctx, &in); err != nil {
		return saved, err
	}
	err = r.Commit(ctx, func(tx *store.Tx) error {
		was, err := read(tx)
		if err != nil {
			return store.OrMissing(err, "model")
		}
		now, err := s.changed(r.Actor.OrganizationID, was, in)
		if err != nil {
			return err
		}
		if err := checkEmbedding(was, now); err != nil {
			return err
		}
		row, err := tx.SaveModel(ctx, now)
		if store.Duplicate(err) {
			return fault.Invalid("name", "model.name_taken")
		}
		r.About(in.ID, "%s (%s)", row.Name, row.Model)
		saved = s.view(r.Actor, row)
		return err
	})
	return saved, err
}

func (s *Service) clean(ctx context.Context, in *ModelChange) error {
	var problems fault.Fields
	for _, text := range []*string{in.Name, in.Model, in.BaseURL, in.APIKey} {
		if text != nil {
			*text = op.TrimPasted(*text)
		}
	}
	if in.Name != nil && *in.Name == "" {
		problems.Add("name", "model.name_empty")
	}
	if in.Model != nil && *in.Model == "" {
		problems.Add("model", "model.provider_name_empty")
	}
	if in.APIKey != nil {
		if *in.APIKey = strings.TrimPrefix(*in.APIKey, "Bearer "); strings.ContainsFunc(*in.APIKey, func(r rune) bool { return r <= ' ' || r > '~' }) {
			problems.Add("api_key", "model.key_malformed")
		}
	}
	if in.BaseURL != nil && *in.BaseURL != "" {
		if secreturl.IsMasked(*in.BaseURL) {
			problems.AddFrom("base_url", secreturl.EnterWhole)
		} else if address, err := s.guard.Check(ctx, egress.General, *in.BaseURL); err != nil {
			problems.AddFrom("base_url", egress.Explain(err))
		} else if query := address.Query(); address.Fragment != "" || len(query) > min(len(query["api-version"]), 1) {
			problems.Add("base_url", "model.url_has_query")
		}
	}
	return problems.Err()
}

func (s *Service) changed(organization uuid.UUID, was db.Model, in ModelChange) (db.SaveModelParams, error) {
	provider := cmp.Or(in.Provider, llm.Provider(was.Provider))
	oldURL, unreadable := s.openURL(was)
	if in.BaseURL == nil && was.ID != uuid.Nil {
		if unreadable != nil {
			return db.SaveModelParams{}, unreadable
		}
		if oldURL != llm.Provider(was.Provider).DefaultBaseURL() {
			in.BaseURL = &oldURL
		}
	}
	baseURL := cmp.Or(strings.TrimRight(*cmp.Or(in.BaseURL, new("")), "/"), provider.DefaultBaseURL())
	row := db.SaveModelParams{
		ID: in.ID, OrganizationID: organization, Name: *cmp.Or(in.Name, &was.Name), Provider: string(provider), Model: *cmp.Or(in.Model, &was.Model),
		SealedBaseURL: s.vault.Seal(urlPlace(organization, in.ID), []byte(baseURL)),
		InputPrice:    *cmp.Or(in.InputPrice, &was.InputPrice), OutputPrice: *cmp.Or(in.OutputPrice, &was.OutputPrice),
		MaxOutputTokens: *cmp.Or(in.MaxOutputTokens, &was.MaxOutputTokens), Kind: was.Kind,
	}
	switch {
	case in.APIKey == nil && baseURL == oldURL && row.Provider == was.Provider:
		row.APIKey = was.APIKey
	case in.APIKey != nil && *in.APIKey != "":
		row.APIKey = s.vault.Seal(keyPlace(organization, in.ID), []byte(*in.APIKey))
	}
	return row, nil
}
