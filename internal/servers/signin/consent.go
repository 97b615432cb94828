package signin

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/google/uuid"

	"sluice/internal/client/oauth"
	"sluice/internal/core/fault"
	"sluice/internal/core/flow"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/core/vault"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/token"
)

const (
	lifetime = 10 * time.Minute
	// patience is how long a request waits for the workflow. Browsers and clients allow a minute.
	patience  = 45 * time.Second
	pollEvery = 500 * time.Millisecond
)

// Status is where a sign-in stands.
type Status = db.ConsentStatus

// A sign-in passes through the first four in order, and ends in one of the rest.
const (
	Preparing  = db.ConsentPreparing
	Waiting    = db.ConsentWaiting
	Exchanging = db.ConsentExchanging
	Checking   = db.ConsentChecking
	Succeeded  = db.ConsentSucceeded
	Failed     = db.ConsentFailed
	Expired    = db.ConsentExpired
)

// dossier is all that the steps hand to each other. It is sealed, and its JSON is a stored format.
type dossier struct {
	// What was asked for.
	StarterKind op.ActorKind        `json:"starter_kind"`
	StarterID   uuid.UUID           `json:"starter_id"`
	Address     string              `json:"address"`
	ServerURL   string              `json:"server_url"`
	CatalogKey  string              `json:"catalog_key"`
	Challenge   oauth.Challenge     `json:"challenge"`
	Settings    token.OAuthSettings `json:"settings"`
	Unattended  bool                `json:"unattended"`
	State       string              `json:"state"`

	// What preparing found. Client begins as the one that was typed, if one was.
	Client           oauth.Client    `json:"client"`
	StoredClient     *uuid.UUID      `json:"stored_client"`
	Provider         *oauth.Provider `json:"provider"`
	Scopes           []string        `json:"scopes"`
	AuthorizationURL string          `json:"authorization_url"`
	Verifier         string          `json:"verifier"`

	// What the browser brought back.
	Code string `json:"code"`
}

// consent is a row with its dossier, which is empty once it has ended.
type consent struct {
	db.Consent
	dossier
	// left is the time until it expires, by Postgres's clock.
	left time.Duration
}

func (c *consent) status() Status { return c.Status }

func (c *consent) side() connection.Side {
	if c.Personal {
		return connection.Personal
	}
	return connection.Shared
}

func (c *consent) place() vault.Place {
	return vault.Place{Owner: vault.Member(c.UserID), Row: c.ID, Field: "consents.secret"}
}

func workflowOf(id uuid.UUID) flow.Message {
	return flow.Message{Workflow: flow.Consent, Subject: id.String()}
}

func hashState(state string) []byte {
	sum := sha256.Sum256([]byte(state))
	return sum[:]
}

func (s *Service) seal(c *consent) ([]byte, error) {
	plain, err := rawjson.Marshal(c.dossier)
	return s.vault.Seal(c.place(), plain), err
}

func (s *Service) read(ctx context.Context, id uuid.UUID) (*consent, error) {
	row, err := s.db.Consent(ctx, id)
	if err != nil {
		return nil, store.OrMissing(err, "sign-in")
	}
	c := &consent{Consent: row.Consent, left: row.Consent.ExpiresAt.Sub(row.Now)}
	if c.Secret == nil {
		return c, nil
	}
	plain, err := s.vault.Open(c.place(), c.Secret)
	if err != nil {
		return nil, fmt.Errorf("open sign-in %s: %w", id, err)
	}
	return c, rawjson.Unmarshal(plain, &c.dossier)
}

// move takes a sign-in from the status that it was read with to the next, and reports false if another step came first.
// A sign-in that ends forgets its dossier.
func (s *Service) move(ctx context.Context, tx *store.Tx, c *consent, next Status, why fault.Field) (moved bool, err error) {
	step := db.MoveConsentParams{ID: c.ID, Current: c.Status, Next: next, Error: why.Message, ErrorField: why.Field}
	if !next.Ended() {
		if step.Secret, err = s.seal(c); err != nil {
			return false, err
		}
	}
	changed, err := tx.MoveConsent(ctx, step)
	if err != nil || changed == 0 {
		return false, err
	}
	return true, tx.Announce(ctx, c.ID.String())
}

// step is move in a transaction of its own.
func (s *Service) step(ctx context.Context, c *consent, next Status, why fault.Field) error {
	return s.db.Transact(ctx, func(tx *store.Tx) error {
		_, err := s.move(ctx, tx, c, next, why)
		return err
	})
}

// resume is move for a request, which must wake the workflow.
func (s *Service) resume(ctx context.Context, tx *store.Tx, c *consent, next Status, why fault.Field) error {
	if moved, err := s.move(ctx, tx, c, next, why); !moved {
		return err
	}
	return tx.Wake(ctx, workflowOf(c.ID))
}

// await returns a sign-in once its status passes the test, or as it stands when patience runs out.
func (s *Service) await(ctx context.Context, id uuid.UUID, reached func(Status) bool) (*consent, error) {
	announced, stop := s.db.Watch(id.String())
	defer stop()
	for giveUp, polls := time.Now().Add(patience), time.Tick(pollEvery); ; {
		c, err := s.read(ctx, id)
		if err != nil || reached(c.status()) || time.Now().After(giveUp) {
			return c, err
		}
		select {
		case <-announced:
		case <-polls:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
