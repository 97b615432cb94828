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

// NewSecret returns a secret, and the hash that is stored in its place. The secret starts with the marker, so that
// people and secret scanners can tell what it is. It has twice the randomness of a token, because an API key's first
// characters are stored in the clear.
func NewSecret(marker string) (secret string, hash []byte) {
	secret = marker + strings.ToLower(rand.Text()+rand.Text())
	return secret, Digest(secret)
}

// newToken returns a secret for a session or a link, and the hash that is stored in its place.
func newToken() (token string, hash []byte) {
	token = rand.Text()
	return token, Digest(token)
}

// Digest returns the hash under which a secret is stored. The hash needs no salt and need not be slow, because every
// secret has at least 128 random bits.
func Digest(token string) []byte {
	sum := sha256.Sum256([]byte(strings.TrimSpace(token)))
	return sum[:]
}

// linkTo returns the URL of a console page, with a token in its query.
func (s *Service) linkTo(page, token string) string { return s.publicURL + page + "?token=" + token }

// invalidLink gives the same refusal whether a link expired, was used, was withdrawn or never existed.
func invalidLink(remedy i18n.Message) error {
	return fault.New(fault.NotFound, "identity.dead_link", "Remedy", remedy)
}
