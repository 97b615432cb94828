package vault

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// LoadOrCreateKey reads the master key at path, first writing a new one if there is no such file. The folder must exist.
// A file that holds no key is an error and is left alone, because a new key could not open what the old one sealed.
func LoadOrCreateKey(path string) (Key, error) {
	key, err := loadKey(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	if err := createKey(path); err != nil {
		return Key{}, fmt.Errorf("create the master key: %w", err)
	}
	return loadKey(path)
}

func loadKey(path string) (Key, error) {
	text, err := os.ReadFile(filepath.Clean(path))
	if err != nil {
		return Key{}, fmt.Errorf("read the master key: %w", err)
	}
	var key Key
	if key.UnmarshalText(text) != nil || key.IsZero() {
		return Key{}, fmt.Errorf("%s does not hold a master key (32 bytes in base64): restore it from a backup", path)
	}
	return key, nil
}

func createKey(path string) error {
	folder := filepath.Dir(path)
	draft, err := os.CreateTemp(folder, ".master-key-*") // mode 0600
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()

	_, err = fmt.Fprintln(draft, base64.StdEncoding.EncodeToString(randomKey()))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces a file, so of two starts at once the loser reads the winner's key.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	// The name must survive a power cut too, or secrets would outlive their key.
	dir, err := os.Open(filepath.Clean(folder))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
