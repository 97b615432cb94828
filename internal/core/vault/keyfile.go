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
	if err := createKeyFile(path, NewKey()); err != nil {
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

// WriteKey writes a key to a new file that only this user can read. It never replaces another key.
func WriteKey(path string, key Key) error {
	if err := createKeyFile(path, key); err != nil {
		return err
	}
	written, err := LoadKey(path)
	if err != nil {
		return err
	}
	if written.ID() != key.ID() {
		return fmt.Errorf("%s holds another master key already", path)
	}
	return nil
}

// SparePath is where a key is kept before it replaces the key at path, and after it has been replaced.
func SparePath(path, id string) string { return path + "." + id }

// SwapKey replaces the key at path, and keeps the previous key as a spare. If it is interrupted at any point, neither
// key is lost.
func SwapKey(path string, key Key) error {
	previous, err := LoadKey(path)
	hasPrevious := !errors.Is(err, fs.ErrNotExist)
	if hasPrevious {
		if err != nil {
			return err
		}
		if previous.ID() == key.ID() {
			return nil
		}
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
	return syncParentFolder(path)
}

// createKeyFile writes a key to path in one step. If the file exists, it is left as it is.
func createKeyFile(path string, key Key) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("write the master key: %w", err)
		}
	}()
	temporary, err := os.CreateTemp(filepath.Dir(path), ".master-key-*") // mode 0600
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()

	_, err = temporary.Write(append(key.Reveal(), '\n'))
	if err := errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces a file, so when two processes start at once, both use the first one's key.
	if err := os.Link(temporary.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncParentFolder(path)
}

// syncParentFolder flushes the folder's entry for a file. Without it, a power cut could lose the key and keep the
// secrets.
func syncParentFolder(path string) error {
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
