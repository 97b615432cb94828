package testkit

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sluice/internal/testkit/assert"
)

// OpenDir is a temporary folder that other users can enter, as Postgres must when the tests run as root.
func OpenDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "sluice-e2e-")
	assert.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	assert.NoError(t, os.Chmod(dir, 0o755))
	return dir
}

// DataDir is a path for the engine's data folder, which does not exist yet.
func DataDir(t testing.TB) string { return filepath.Join(OpenDir(t), "data") }

// WriteFile saves a file in a temporary folder, and returns its path.
func WriteFile(t testing.TB, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	assert.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// CertificateFile returns a PEM file with the certificate and the key that every httptest server uses.
func CertificateFile(t testing.TB) string {
	issuer := httptest.NewTLSServer(nil)
	defer issuer.Close()
	key, err := x509.MarshalPKCS8PrivateKey(issuer.TLS.Certificates[0].PrivateKey)
	assert.NoError(t, err)
	both := filepath.Join(t.TempDir(), "pair.pem")
	assert.NoError(t, os.WriteFile(both, slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})), 0o600))
	return both
}
