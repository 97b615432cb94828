package notify

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"

	"github.com/google/uuid"

	"sluice/internal/core/rawjson"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
)

// webhookSecret is the sealed part of a webhook: its URL and its signing secret. Its JSON is a stored format.
type webhookSecret struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
}

// newSigningSecret returns a random key in the form that Standard Webhooks libraries take.
func newSigningSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

func webhookPlace(organization, id uuid.UUID) vault.Place {
	return vault.Place{Owner: vault.Organization(organization), Row: id, Field: "webhooks.secret"}
}

func (s *Service) sealWebhook(organization, id uuid.UUID, secret webhookSecret) ([]byte, error) {
	plaintext, err := rawjson.Marshal(secret)
	if err != nil {
		return nil, fmt.Errorf("encode the webhook's secret: %w", err)
	}
	return s.vault.Seal(webhookPlace(organization, id), plaintext), nil
}

func (s *Service) openWebhook(hook *db.Webhook) (webhookSecret, error) {
	plaintext, err := s.vault.Open(webhookPlace(hook.OrganizationID, hook.ID), hook.Secret)
	if err != nil {
		return webhookSecret{}, fmt.Errorf("unseal the webhook's secret: %w", err)
	}
	var secret webhookSecret
	if err := rawjson.Unmarshal(plaintext, &secret); err != nil {
		return webhookSecret{}, fmt.Errorf("decode the webhook's secret: %w", err)
	}
	return secret, nil
}
