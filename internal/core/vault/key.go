package vault

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"strings"
)

const (
	keySize   = 32
	keyIDSize = 8
)

type keyID [keyIDSize]byte

func (id keyID) String() string { return hex.EncodeToString(id[:]) }

// Key is a master key. It prints as its id, whatever the verb or the logger.
type Key struct {
	// material returns the key's bytes. It is a function because fmt prints unexported fields, and cannot print what a
	// closure holds.
	material func() []byte
}

// UnmarshalText reads 32 bytes in either base64 alphabet, padded or not. Blank text is the zero Key, since that is how
// compose files and shells pass a setting that nobody set.
func (k *Key) UnmarshalText(text []byte) error {
	const advice = "make one with `openssl rand -base64 32`"

	encoded := strings.TrimSpace(string(text))
	if encoded == "" {
		*k = Key{}
		return nil
	}
	encoded = strings.NewReplacer("-", "+", "_", "/").Replace(strings.TrimRight(encoded, "="))
	material, err := base64.RawStdEncoding.DecodeString(encoded)
	if err != nil {
		return errors.New("the master key is not base64: " + advice)
	}
	if len(material) != keySize {
		return fmt.Errorf("the master key has %d bytes and needs %d: %s", len(material), keySize, advice)
	}
	k.material = func() []byte { return material }
	return nil
}

// NewKey returns a random key.
func NewKey() Key {
	material := randomKey()
	return Key{func() []byte { return material }}
}

// Reveal returns the key in base64, as UnmarshalText reads it. It is not named MarshalText, so that no encoder calls it.
func (k Key) Reveal() []byte { return base64.StdEncoding.AppendEncode(nil, k.material()) }

// IsZero reports whether no key was given.
func (k Key) IsZero() bool { return k.material == nil }

// ID names the key without revealing it. It is empty for the zero Key.
func (k Key) ID() string {
	if k.IsZero() {
		return ""
	}
	return k.id().String()
}

// Format implements [fmt.Formatter].
func (k Key) Format(f fmt.State, _ rune) { _, _ = fmt.Fprintf(f, "vault.Key(%s)", k.ID()) }

// LogValue implements [slog.LogValuer].
func (k Key) LogValue() slog.Value { return slog.StringValue(fmt.Sprint(k)) }

func (k Key) id() keyID { return keyID(k.derive("sluice vault key id", nil)) }

// derive returns 32 bytes that are independent for every purpose and subject. A purpose never holds a zero byte.
func (k Key) derive(purpose string, subject []byte) []byte {
	mac := hmac.New(sha256.New, k.material())
	mac.Write(append([]byte(purpose), 0))
	mac.Write(subject)
	return mac.Sum(nil)
}
