package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"sluice/internal/admin/keyring"
	"sluice/internal/core/vault"
)

// MasterKey is where the master key comes from: the setting, or else a file in the embedded engine's folder.
type MasterKey struct {
	given vault.Key
	// File is empty if the key is given, and with an outside Postgres.
	File string
}

// MasterKey says where the key comes from, given the value of SLUICE_MASTER_KEY.
func (s Storage) MasterKey(setting string) (m MasterKey, _ error) {
	if err := m.given.UnmarshalText([]byte(setting)); err != nil {
		return m, fmt.Errorf("SLUICE_MASTER_KEY: %w", err)
	}
	if !m.given.IsZero() || s.DatabaseURL != "" {
		return m, nil
	}
	folder, err := s.Folder()
	m.File = filepath.Join(folder, "master.key")
	return m, err
}

// NoKeyError means that there is no master key at all, as opposed to a wrong key.
type NoKeyError struct{ error }

// Find returns the key with an id. It also looks in the spare key file, since a crash can come between a rotation's
// commit and the swap of the files.
func (m MasterKey) Find(id string) (vault.Key, error) {
	key, source := m.given, "SLUICE_MASTER_KEY"
	if m.File != "" {
		spare, err := vault.LoadKey(vault.SparePath(m.File, id))
		if err == nil && spare.ID() == id {
			return spare, nil
		}
		if key, err = vault.LoadKey(m.File); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return key, err
		}
		source = m.File
	}
	if key.ID() == id {
		return key, nil
	}
	problem := "SLUICE_MASTER_KEY: the secrets are sealed under the master key whose id is " + id
	advice := "set that key"
	if m.File != "" {
		advice += ", or put it in " + m.File
	}
	if key.IsZero() {
		return key, NoKeyError{error: fmt.Errorf("%s: %s", problem, advice)}
	}
	return vault.Key{}, fmt.Errorf("%s, and %s holds another (%s): %s", problem, source, key.ID(), advice)
}

// Stage puts a key on the disk before a database comes to depend on it.
func (m MasterKey) Stage(key vault.Key) error {
	if m.File == "" {
		return nil
	}
	return vault.WriteKey(vault.SparePath(m.File, key.ID()), key)
}

// Adopt makes a key the one in use, once the database depends on it.
func (m MasterKey) Adopt(key vault.Key) error {
	if m.File == "" {
		return nil
	}
	return vault.SwapKey(m.File, key)
}

// openVault gives a new database this process's key, and refuses a database that has another.
func (a *App) openVault(ctx context.Context) (*vault.Vault, error) {
	id, err := a.db.MasterKeyID(ctx)
	if err != nil {
		return nil, err
	}
	if id == "" {
		if id, err = a.claimDatabase(ctx); err != nil {
			return nil, err
		}
	}
	key, err := a.config.MasterKey.Find(id)
	if err != nil {
		return nil, err
	}
	if err := a.config.MasterKey.Adopt(key); err != nil {
		return nil, err
	}
	a.db.RequireKey(id)
	secrets := vault.New(key)
	if err := Keyring().SealMigrated(ctx, a.db, secrets); err != nil {
		return nil, err
	}
	a.lasting, err = keyring.Lasting(ctx, a.db.Queries, secrets)
	return secrets, err
}

// claimDatabase returns the id of the key that the database then has, which is another process's if that came first.
func (a *App) claimDatabase(ctx context.Context) (id string, err error) {
	key := a.config.MasterKey.given
	if a.config.MasterKey.File != "" {
		if key, err = vault.LoadOrCreateKey(a.config.MasterKey.File); err != nil {
			return "", err
		}
	}
	return a.db.ClaimMasterKey(ctx, key.ID())
}
