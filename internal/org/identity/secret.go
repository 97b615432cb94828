package identity

import (
	"crypto/rand"
	"crypto/sha256"
	"strings"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
)

// TokenInput names a link by its token.
type TokenInput struct {
	Token string `json:"token" maxLength:"200" doc:"The token in the link."`
}

// NewSecret is newToken for a secret that starts with a mark, so that people and secret scanners can tell what it is.
// It has twice the randomness, since a key's prefix gives some away.
func NewSecret(mark string) (secret string, hash []byte) {
	secret = mark + strings.ToLower(rand.Text()+rand.Text())
	return secret, Digest(secret)
}

// newToken returns a secret, and the hash that is stored in its place.
func newToken() (token string, hash []byte) {
	token = rand.Text()
	return token, Digest(token)
}

// Digest is the hash under which a secret is stored. It needs no salt and no slowness, since a token has 128 random bits.
func Digest(token string) []byte {
	sum := sha256.Sum256([]byte(strings.TrimSpace(token)))
	return sum[:]
}

func (s *Service) linkTo(page, token string) string { return s.publicURL + page + "?token=" + token }

// invalidLink is the one answer for a link that expired, was used, was withdrawn or never existed.
func invalidLink(remedy i18n.Message) error {
	return fault.New(fault.NotFound, "identity.dead_link", "Remedy", remedy)
}
