package apptest

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"sluice/internal/core/secreturl"
	"sluice/internal/core/vault"
	"sluice/internal/testkit"
	"sluice/internal/testkit/assert"
)

// Query runs a statement in the deployment's database, and returns the first column of its rows as text. It is for
// what no request can do, such as letting time pass.
func (s *Instance) Query(t testing.TB, statement string, args ...any) []string {
	t.Helper()
	pool := s.pool
	if pool == nil {
		// A session that stayed open would disturb the tests that stop Sluice, or cut it off from Postgres.
		pool = s.newPool(t)
		defer pool.Close()
	}
	rows, _ := pool.Query(t.Context(), statement, args...)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	return values
}

func (s *Instance) newPool(t testing.TB) *pgxpool.Pool {
	t.Helper()
	pool, err := pgxpool.New(context.Background(), s.Setting("SLUICE_DATABASE_URL"))
	assert.NoError(t, err)
	return pool
}

// Dump is every row of every table. Byte columns are in hex.
func (s *Instance) Dump(t testing.TB) string {
	t.Helper()
	var selects []string
	for _, table := range s.Query(t, "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'") {
		selects = append(selects, fmt.Sprintf("SELECT whole::text FROM %s whole", table))
	}
	return strings.Join(s.Query(t, strings.Join(selects, " UNION ALL ")), "\n")
}

// Hex is text as Dump shows it in a byte column.
func Hex(text string) string { return hex.EncodeToString([]byte(text)) }

// WantNoLeak checks that no secret is in the log, the database or a workflow's history. It first waits for the histories to
// mention each of the ids, which shows that they are being read.
func (s *Instance) WantNoLeak(t testing.TB, ids []string, secrets ...string) {
	t.Helper()
	var histories string
	for _, id := range ids {
		testkit.Eventually(t, "a history that mentions "+id, func() bool {
			histories = s.Histories(t)
			return strings.Contains(histories, id)
		})
	}
	for place, text := range map[string]string{"the log": s.Log.String(), "the database": s.Dump(t), "a history": histories} {
		for _, secret := range secrets {
			for _, form := range []string{secret, Hex(secret), base64.RawStdEncoding.EncodeToString([]byte(secret))} {
				if at := strings.Index(text, form); at >= 0 {
					t.Errorf("%s holds %s: %.400q", place, secret, text[max(0, at-200):])
				}
			}
		}
	}
}

// CopyConnection makes copies of an organization's connection without a credential, numbered from 1. The URL of each is
// the original's, followed by its suffix.
func (s *Instance) CopyConnection(t testing.TB, c Connection, count int, suffix func(n int) string) {
	t.Helper()
	var key vault.Key
	assert.NoError(t, key.UnmarshalText([]byte(s.Setting("SLUICE_MASTER_KEY"))))
	organization := uuid.MustParse(s.Query(t, "SELECT organization_id::text FROM connections WHERE id = $1", c.ID)[0])
	ids, masked, sealed := make([]uuid.UUID, count), make([]string, count), make([][]byte, count)
	for i := range count {
		address := c.URL + suffix(i+1)
		ids[i] = uuid.New()
		masked[i] = secreturl.Mask(address)
		sealed[i] = vault.New(key).Seal(secreturl.Connection{ID: ids[i], OrganizationID: organization}.Place(), []byte(address))
	}
	s.Query(t, `INSERT INTO connections SELECT copy.*
		FROM connections c, unnest($2::uuid[], $3::text[], $4::bytea[]) WITH ORDINALITY made (id, masked, sealed, n),
			jsonb_populate_record(c, jsonb_build_object('id', made.id, 'name', c.name || '-' || n, 'masked_url', masked, 'sealed_url', sealed)) copy
		WHERE c.id = $1`, c.ID, ids, masked, sealed)
}

// NumberedSuffix is a suffix for CopyConnection.
func NumberedSuffix(n int) string { return fmt.Sprint("?n=", n) }
