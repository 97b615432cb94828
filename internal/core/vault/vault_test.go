package vault

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"
)

var (
	ownerID = uuid.MustParse("11111111-1111-4111-8111-111111111111")
	rowID   = uuid.MustParse("22222222-2222-4222-8222-222222222222")
	home    = Place{Organization(ownerID), rowID, "connections.credential"}
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless -rapid.seed asks for others.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// countingKey returns the key whose bytes count up from first.
func countingKey(t *testing.T, first byte) Key {
	t.Helper()
	material := make([]byte, keySize)
	for i := range byte(keySize) {
		material[i] = first + i
	}
	var key Key
	if err := key.UnmarshalText(base64.StdEncoding.AppendEncode(nil, material)); err != nil {
		t.Fatal(err)
	}
	return key
}

// The files were made from the format's description with another AES-GCM library. Databases hold values like them, so
// they are never made anew: a change of format takes a new version and new files beside these.
func TestStoredFormatDoesNotChange(t *testing.T) {
	const secret = "a secret of version 1"
	v := New(countingKey(t, 0))
	if got, want := v.KeyID(), "fcaa114e9d372cf1"; got != want {
		t.Errorf("key id = %s, want %s", got, want)
	}
	for name, owner := range map[string]Owner{"organization": Organization(ownerID), "member": Member(ownerID)} {
		text, err := os.ReadFile("testdata/v1-" + name + ".hex")
		if err != nil {
			t.Fatal(err)
		}
		stored, err := hex.DecodeString(strings.TrimSpace(string(text)))
		if err != nil {
			t.Fatal(err)
		}
		place := Place{owner, rowID, "connections.credential"}
		if plain, err := v.Open(place, stored); err != nil || string(plain) != secret {
			t.Errorf("%s: the stored value opens as %q, %v", name, plain, err)
		}
		if fresh := v.Seal(place, []byte(secret)); len(fresh) != len(stored) || !bytes.HasPrefix(fresh, stored[:wrappedKeyOffset]) {
			t.Errorf("%s: a new value is laid out unlike the stored one: %x", name, fresh)
		}
	}
}

func TestSecretOpensInItsOwnPlaceOnly(t *testing.T) {
	v := New(countingKey(t, 0))
	// Few values, so that places often differ in a single part or not at all.
	ids := rapid.SampledFrom([]uuid.UUID{ownerID, rowID})
	places := rapid.Custom(func(t *rapid.T) Place {
		owner := rapid.SampledFrom([]func(uuid.UUID) Owner{Organization, Member}).Draw(t, "kind")
		field := rapid.SampledFrom([]string{"", "calls.result", "calls.result\x00"}).Draw(t, "field")
		return Place{owner(ids.Draw(t, "owner")), ids.Draw(t, "row"), field}
	})
	rapid.Check(t, func(t *rapid.T) {
		here, there := places.Draw(t, "here"), places.Draw(t, "there")
		secret := rapid.SliceOf(rapid.Byte()).Draw(t, "secret")
		sealed := v.Seal(here, secret)

		if plain, err := v.Open(here, sealed); err != nil || !bytes.Equal(plain, secret) {
			t.Fatalf("in its place: %x, %v", plain, err)
		}
		if _, err := v.Open(there, sealed); here != there && !errors.Is(err, ErrAltered) {
			t.Fatalf("elsewhere: %v, want ErrAltered", err)
		}
	})
}

func TestEveryFlippedBitAndEveryCutIsNoticed(t *testing.T) {
	v := New(countingKey(t, 0))
	sealed := v.Seal(home, []byte("token"))
	for i := range sealed {
		if _, err := v.Open(home, sealed[:i]); err == nil {
			t.Errorf("the first %d bytes opened", i)
		}
		want := ErrAltered
		if i == 0 {
			want = ErrUnknownFormat
		} else if i < wrappedKeyOffset {
			want = ErrUnknownKey
		}
		for bit := range 8 {
			changed := bytes.Clone(sealed)
			changed[i] ^= 1 << bit
			if _, err := v.Open(home, changed); !errors.Is(err, want) {
				t.Errorf("bit %d of byte %d: %v, want %v", bit, i, err, want)
			}
		}
	}
}

func TestEverySealHasItsOwnDataKey(t *testing.T) {
	v := New(countingKey(t, 0))
	first, second := v.Seal(home, []byte("token")), v.Seal(home, []byte("token"))
	spliced := append(bytes.Clone(first[:headerSize]), second[headerSize:]...)
	if _, err := v.Open(home, spliced); !errors.Is(err, ErrAltered) {
		t.Errorf("one seal's data key with another's body: %v, want ErrAltered", err)
	}
}

func TestRotationReplacesTheHeaderAlone(t *testing.T) {
	old, current := countingKey(t, 0), countingKey(t, 1)
	sealed := New(old).Seal(home, []byte("token"))

	if _, err := New(current).Open(home, sealed); !errors.Is(err, ErrUnknownKey) || !strings.Contains(err.Error(), old.ID()) {
		t.Errorf("without the old key: %v, want ErrUnknownKey naming %s", err, old.ID())
	}
	both := New(current, old)
	if plain, err := both.Open(home, sealed); err != nil || string(plain) != "token" {
		t.Errorf("with the old key retired: %q, %v", plain, err)
	}
	if _, err := both.Rewrap(Place{Member(ownerID), rowID, home.Field}, sealed); !errors.Is(err, ErrAltered) {
		t.Errorf("rewrapped for another place: %v, want ErrAltered", err)
	}

	rewrapped, err := both.Rewrap(home, sealed)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(rewrapped[headerSize:], sealed[headerSize:]) {
		t.Error("the body changed")
	}
	if plain, err := New(current).Open(home, rewrapped); err != nil || string(plain) != "token" {
		t.Errorf("with the new key alone: %q, %v", plain, err)
	}
}

func TestVaultCannotBeMadeWithoutAKey(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("New accepted the zero Key")
		}
	}()
	New(Key{})
}
