package vault

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// LoadOrCreateKey reads the master key at path, first writing a new one if there is no such file. The folder must exist.
// A file that holds no key is an error and is left alone, because a new key could not open what the old one sealed.
func LoadOrCreateKey(path string) (Key, error) {
	key, err := LoadKey(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	if err := createKey(path, NewKey()); err != nil {
		return Key{}, err
	}
	return LoadKey(path)
}

// LoadKey reads the master key at path.
func LoadKey(path string) (Key, error) {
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

// WriteKey puts a key in a new file that only this user can read. It never replaces another key.
func WriteKey(path string, key Key) error {
	if err := createKey(path, key); err != nil {
		return err
	}
	written, err := LoadKey(path)
	if err == nil && written.ID() != key.ID() {
		return fmt.Errorf("%s holds another master key already", path)
	}
	return err
}

// SparePath is where a key is kept while it is not the one at path: before it takes over, and after.
func SparePath(path, id string) string { return path + "." + id }

// SwapKey makes a key the one at path, and keeps the one that was there as a spare. Wherever it is interrupted, both are
// on the disk.
func SwapKey(path string, key Key) error {
	switch previous, err := LoadKey(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil, previous.ID() == key.ID():
		return err
	default:
		if err := WriteKey(SparePath(path, previous.ID()), previous); err != nil {
			return err
		}
	}
	spare := SparePath(path, key.ID())
	if err := WriteKey(spare, key); err != nil {
		return err
	}
	if err := os.Rename(spare, path); err != nil {
		return err
	}
	return syncFolder(path)
}

// createKey leaves a file that exists as it is.
func createKey(path string, key Key) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("write the master key: %w", err)
		}
	}()
	draft, err := os.CreateTemp(filepath.Dir(path), ".master-key-*") // mode 0600
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()

	_, err = draft.Write(append(key.Reveal(), '\n'))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces a file, so of two starts at once the loser reads the winner's key.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(path)
}

// syncFolder has a file's name survive a power cut too, or secrets would outlive their key.
func syncFolder(path string) error {
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
