package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"sluice/internal/admin/keyring"
	"sluice/internal/core/vault"
)

// masterKey is where the master key comes from: the setting, or else a file in the embedded engine's folder.
type masterKey struct {
	given vault.Key
	// file is empty if the key is given, and with an outside Postgres.
	file string
}

func (s storage) masterKey(setting string) (m masterKey, _ error) {
	if err := m.given.UnmarshalText([]byte(setting)); err != nil {
		return m, fmt.Errorf("SLUICE_MASTER_KEY: %w", err)
	}
	if !m.given.IsZero() || s.DatabaseURL != "" {
		return m, nil
	}
	folder, err := s.folder()
	m.file = filepath.Join(folder, "master.key")
	return m, err
}

// noKeyError means that there is no master key at all, as against a wrong one.
type noKeyError struct{ error }

// find returns the key with an id. A spare counts, since a crash can come between a commit and the swap of the files.
func (m masterKey) find(id string) (vault.Key, error) {
	key, where := m.given, "SLUICE_MASTER_KEY"
	if m.file != "" {
		spare, err := vault.LoadKey(vault.SparePath(m.file, id))
		if err == nil && spare.ID() == id {
			return spare, nil
		}
		if key, err = vault.LoadKey(m.file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return key, err
		}
		where = m.file
	}
	if key.ID() == id {
		return key, nil
	}
	problem := "SLUICE_MASTER_KEY: the secrets are sealed under the master key whose id is " + id
	advice := "set that key"
	if m.file != "" {
		advice += ", or put it in " + m.file
	}
	if key.IsZero() {
		return key, noKeyError{fmt.Errorf("%s: %s", problem, advice)}
	}
	return vault.Key{}, fmt.Errorf("%s, and %s holds another (%s): %s", problem, where, key.ID(), advice)
}

// stage puts a key on the disk before a database comes to depend on it, and adopt makes it the key in use afterwards.
func (m masterKey) stage(key vault.Key) error {
	if m.file == "" {
		return nil
	}
	return vault.WriteKey(vault.SparePath(m.file, key.ID()), key)
}

func (m masterKey) adopt(key vault.Key) error {
	if m.file == "" {
		return nil
	}
	return vault.SwapKey(m.file, key)
}

// openVault gives a new database this process's key, and refuses a database that has another.
func (a *app) openVault(ctx context.Context) (*vault.Vault, error) {
	id, err := a.db.MasterKeyID(ctx)
	if err == nil && id == "" {
		id, err = a.claimDatabase(ctx)
	}
	if err != nil {
		return nil, err
	}
	key, err := a.masterKey.find(id)
	if err != nil {
		return nil, err
	}
	if err := a.masterKey.adopt(key); err != nil {
		return nil, err
	}
	a.db.RequireKey(id)
	secrets := vault.New(key)
	if err := keyring.SealMigrated(ctx, a.db, secrets); err != nil {
		return nil, err
	}
	a.lasting, err = keyring.Lasting(ctx, a.db.Queries, secrets)
	return secrets, err
}

// claimDatabase returns the id of the key that the database then has, which is another process's if that came first.
func (a *app) claimDatabase(ctx context.Context) (id string, err error) {
	key := a.masterKey.given
	if a.masterKey.file != "" {
		if key, err = vault.LoadOrCreateKey(a.masterKey.file); err != nil {
			return "", err
		}
	}
	return a.db.ClaimMasterKey(ctx, key.ID())
}
