package agent

import (
	"cmp"
	"context"
	"crypto/rand"
	"regexp"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

const maxSlug = 40

var (
	accents   = regexp.MustCompile(`\p{Mn}`)
	notInSlug = regexp.MustCompile(`[^a-z0-9]+`)
	validSlug = regexp.MustCompile(`^[a-z0-9-]+$`)
)

// slugWords returns the letters and digits of a text in lowercase ASCII, joined by hyphens. The result may be empty.
func slugWords(text string) string {
	plain := accents.ReplaceAllString(norm.NFKD.String(text), "")
	joined := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(plain), "-"), "-")
	return strings.TrimRight(joined[:min(len(joined), maxSlug)], "-")
}

func slugOf(name string) string { return cmp.Or(slugWords(name), "agent") }

// randomSlug adds a random ending for a name whose slug is taken, perhaps in another organization.
func randomSlug(name string) string { return slugOf(name) + "-" + strings.ToLower(rand.Text()[:6]) }

type slugKey struct {
	organization uuid.UUID
	slug         string
}

func (s *Service) loadSlug(ctx context.Context, key slugKey) (uuid.UUID, error) {
	id, err := s.db.AgentIDBySlug(ctx, key.organization, key.slug)
	return id, store.OrMissing(err, "agent")
}

// Serving returns the id of the published agent whose endpoint has the slug.
func (s *Service) Serving(ctx context.Context, actor op.Actor, slug string) (uuid.UUID, error) {
	if !validSlug.MatchString(slug) {
		return uuid.Nil, fault.Missing("agent")
	}
	id, err := s.slugs.Get(ctx, slugKey{actor.OrganizationID, slug})
	if err != nil {
		return uuid.Nil, err
	}
	// Reading the table checks that the agent is published, and that the actor may use it.
	_, err = s.table(ctx, actor, id)
	return id, err
}
