package vault

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"fmt"
)

// A sealed value is a header and a body:
//
//	version (1) | master key id (8) | wrapped data key (60) | body (28 + the secret's length)
//
// The wrapped key and the body are each AES-256-GCM, as nonce, ciphertext and tag, with the version and the place as
// additional data. The body does not depend on the master key, so a rotation replaces the header alone.
const (
	formatVersion    = 1
	gcmOverhead      = 12 + 16
	wrappedKeyOffset = 1 + keyIDSize
	headerSize       = wrappedKeyOffset + keySize + gcmOverhead
)

var (
	// ErrUnknownKey means that a secret was sealed under a master key that the vault was not given.
	ErrUnknownKey = errors.New("the secret was sealed under another master key")
	// ErrUnknownFormat means that a value is not in a format that this release reads.
	ErrUnknownFormat = errors.New("the stored secret is damaged or comes from a newer release: upgrade Sluice, or enter it again")
	// ErrAltered means that a sealed value was changed, or is not in the place that it was sealed for.
	ErrAltered = errors.New("the stored secret was altered or moved from another record: enter it again")
)

// HeadSize is how much of the start of a sealed value Rewrap and Check need, and all that Rewrap changes.
const HeadSize = headerSize + gcmOverhead

// Vault seals and opens secrets. It is safe for concurrent use.
type Vault struct {
	current keyID
	keys    map[keyID]Key
}

// New returns a vault that seals under current and also opens what the retired keys sealed. It panics on a zero Key.
func New(current Key, retired ...Key) *Vault {
	v := &Vault{keys: map[keyID]Key{}}
	for _, key := range append([]Key{current}, retired...) {
		if key.IsZero() {
			panic("vault: New needs keys that are set")
		}
		v.keys[key.id()] = key
	}
	v.current = current.id()
	return v
}

// KeyID is the id of the key that new secrets are sealed under.
func (v *Vault) KeyID() string { return v.current.String() }

// Seal encrypts plain for one place, under a fresh data key.
func (v *Vault) Seal(p Place, plain []byte) []byte {
	additionalData := p.additionalData()
	dataKey := randomKey()
	header := v.wrap(additionalData, dataKey, gcmOverhead+len(plain))
	return newGCM(dataKey).Seal(header, nil, plain, additionalData) //nolint:gosec // The cipher draws its own random nonce.
}

// Open decrypts what Seal returned for the same place. Its error wraps [ErrUnknownKey], [ErrUnknownFormat] or
// [ErrAltered].
func (v *Vault) Open(p Place, sealed []byte) ([]byte, error) {
	additionalData := p.additionalData()
	dataKey, err := v.unwrap(additionalData, sealed)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", p.Field, err)
	}
	plain, err := newGCM(dataKey).Open(nil, nil, sealed[headerSize:], additionalData)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", p.Field, ErrAltered)
	}
	return plain, nil
}

// Rewrap returns sealed with its data key under the current master key. The secret itself is never decrypted.
func (v *Vault) Rewrap(p Place, sealed []byte) ([]byte, error) {
	additionalData := p.additionalData()
	dataKey, err := v.unwrap(additionalData, sealed)
	if err != nil {
		return nil, fmt.Errorf("rewrap %s: %w", p.Field, err)
	}
	body := sealed[headerSize:]
	return append(v.wrap(additionalData, dataKey, len(body)), body...), nil
}

// Check reports whether the vault holds the key to a sealed value in that place. It does not look at the body.
func (v *Vault) Check(p Place, sealed []byte) error {
	_, err := v.unwrap(p.additionalData(), sealed)
	return err
}

// wrap returns a header that holds the data key, encrypted under the current master key. The slice has capacity for a
// body of bodySize bytes.
func (v *Vault) wrap(additionalData, dataKey []byte, bodySize int) []byte {
	header := make([]byte, 0, headerSize+bodySize)
	header = append(header, formatVersion)
	header = append(header, v.current[:]...)
	aead := wrappingCipher(v.keys[v.current], additionalData)
	return aead.Seal(header, nil, dataKey, additionalData) //nolint:gosec // The cipher draws its own random nonce.
}

// unwrap decrypts the data key in the header of a sealed value.
func (v *Vault) unwrap(additionalData, sealed []byte) ([]byte, error) {
	if len(sealed) < headerSize+gcmOverhead || sealed[0] != formatVersion {
		return nil, ErrUnknownFormat
	}
	id := keyID(sealed[1:wrappedKeyOffset])
	master, ok := v.keys[id]
	if !ok {
		return nil, fmt.Errorf("%w: start Sluice with the key whose id is %s", ErrUnknownKey, id)
	}
	wrappedKey := sealed[wrappedKeyOffset:headerSize]
	dataKey, err := wrappingCipher(master, additionalData).Open(nil, nil, wrappedKey, additionalData)
	if err != nil {
		return nil, ErrAltered
	}
	return dataKey, nil
}

// wrappingCipher derives a separate wrapping key for each place. GCM allows 2^32 random nonces under one key, and a busy
// deployment that seals every held call would use them up if the master key were used directly.
func wrappingCipher(master Key, additionalData []byte) cipher.AEAD {
	return newGCM(master.derive("sluice vault wrapping key", additionalData))
}

// newGCM returns AES-GCM with random nonces. It panics if the library fails, which happens only for a key of the wrong
// size.
func newGCM(key []byte) cipher.AEAD {
	block, err := aes.NewCipher(key)
	if err != nil {
		panic(err)
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		panic(err)
	}
	return aead
}

func randomKey() []byte {
	key := make([]byte, keySize)
	_, _ = rand.Read(key) // On failure, crypto/rand ends the process and never returns an error.
	return key
}
