// Package model keeps an organization's language models: where each is, its key, and what its tokens cost.
package model

import (
	"errors"

	"github.com/google/uuid"

	"sluice/internal/client/egress"
	"sluice/internal/client/llm"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// Service manages models and asks them.
type Service struct {
	db     *store.DB
	vault  *vault.Vault
	guard  *egress.Guard
	client *llm.Client
}

// New returns the service.
func New(database *store.DB, secrets *vault.Vault, guard *egress.Guard) *Service {
	return &Service{db: database, vault: secrets, guard: guard, client: llm.New(guard.Client(egress.General))}
}

// Register adds the operations on models.
func (s *Service) Register(p *op.Pipeline) {
	op.Handle(p, List, s.list)
	op.Handle(p, ListEmbedding, s.listEmbedding)
	op.Handle(p, Get, s.get)
	op.Handle(p, Create, s.create)
	op.Handle(p, Update, s.update)
	op.Handle(p, Delete, s.delete)
	op.Handle(p, Test, s.test)
}

func keyPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "models.api_key"}
}

func urlPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "models.sealed_base_url"}
}

func (s *Service) openURL(row db.Model) (string, error) {
	address, err := s.vault.Open(urlPlace(row.OrganizationID, row.ID), row.SealedBaseURL)
	if err != nil {
		return "", fault.New(fault.Conflict, "model.url_unreadable")
	}
	return string(address), nil
}

// redact removes a model's secrets from a failure, which repeats the provider's code for it.
func redact(err error, m llm.Model) error {
	if failure, ok := errors.AsType[*llm.Error](err); ok {
		failure.Reason = failure.Reason.Edit(secreturl.NewRedactor(m.BaseURL, m.APIKey).Redact)
	}
	return err
}

func (s *Service) open(row db.Model) (m llm.Model, err error) {
	baseURL, err := s.openURL(row)
	if err != nil {
		return m, err
	}
	var key []byte
	if row.APIKey != nil {
		if key, err = s.vault.Open(keyPlace(row.OrganizationID, row.ID), row.APIKey); err != nil {
			return m, fault.New(fault.Conflict, "model.key_unreadable")
		}
	}
	return llm.Model{Provider: llm.Provider(row.Provider), Name: row.Model, BaseURL: baseURL, APIKey: string(key), MaxOutputTokens: int64(row.MaxOutputTokens)}, nil
}
