package e2e

import (
	"fmt"
	"testing"

	"github.com/google/uuid"

	"sluice/internal/core/secreturl"
	"sluice/internal/core/vault"
)

// copyConnection makes copies of an organization's connection without a credential, numbered from 1. The URL of each is
// the original's, followed by its suffix.
func (s *instance) copyConnection(t testing.TB, c connection, count int, suffix func(n int) string) {
	t.Helper()
	var key vault.Key
	must(t, key.UnmarshalText([]byte(s.setting("SLUICE_MASTER_KEY"))))
	organization := uuid.MustParse(s.query(t, "SELECT organization_id::text FROM connections WHERE id = $1", c.ID)[0])
	ids, masked, sealed := make([]uuid.UUID, count), make([]string, count), make([][]byte, count)
	for i := range count {
		address := c.URL + suffix(i+1)
		ids[i] = uuid.New()
		masked[i] = secreturl.Mask(address)
		sealed[i] = vault.New(key).Seal(secreturl.Connection{ID: ids[i], OrganizationID: organization}.Place(), []byte(address))
	}
	s.query(t, `INSERT INTO connections SELECT copy.*
		FROM connections c, unnest($2::uuid[], $3::text[], $4::bytea[]) WITH ORDINALITY made (id, masked, sealed, n),
			jsonb_populate_record(c, jsonb_build_object('id', made.id, 'name', c.name || '-' || n, 'masked_url', masked, 'sealed_url', sealed)) copy
		WHERE c.id = $1`, c.ID, ids, masked, sealed)
}

func numbered(n int) string { return fmt.Sprint("?n=", n) }
