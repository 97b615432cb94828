package vault

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestKeyIsReadAsPeoplePasteIt(t *testing.T) {
	want := countingKey(t, 224) // high bytes, which the two alphabets write differently
	for _, text := range []string{
		base64.StdEncoding.EncodeToString(want.material()),
		base64.RawURLEncoding.EncodeToString(want.material()),
		"  " + base64.StdEncoding.EncodeToString(want.material()) + "\r\n",
	} {
		var key Key
		if err := key.UnmarshalText([]byte(text)); err != nil || key.ID() != want.ID() {
			t.Errorf("%q read as %v, %v", text, key, err)
		}
	}
	if err := want.UnmarshalText([]byte(" ")); err != nil || !want.IsZero() || want.ID() != "" {
		t.Errorf("blank text read as %v, %v", want, err)
	}
}

func TestBadKeyIsRefusedWithoutBeingQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"correct horse battery!": "not base64",
		"c2hvcnQga2V5":           "has 9 bytes and needs 32",
		strings.Repeat("ab", 32): "has 48 bytes and needs 32",
	} {
		var key Key
		err := key.UnmarshalText([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), text) || !key.IsZero() {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestKeyNeverPrints(t *testing.T) {
	key := countingKey(t, 'A')
	var out bytes.Buffer
	for _, value := range []any{key, &key, struct{ Key Key }{key}, struct{ hidden Key }{key}, New(key)} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d"} {
			fmt.Fprintf(&out, verb+"\n", value)
		}
		slog.New(slog.NewTextHandler(&out, nil)).Info("settings", "value", value)
		slog.New(slog.NewJSONHandler(&out, nil)).Info("settings", "value", value)
	}
	start := key.material()[:6]
	for _, form := range []string{string(start), hex.EncodeToString(start), base64.StdEncoding.EncodeToString(start), "65 66 67", "0x41, 0x42"} {
		if strings.Contains(out.String(), form) {
			t.Errorf("the key was printed as %q in:\n%s", form, &out)
		}
	}
	if !strings.Contains(out.String(), key.ID()) {
		t.Errorf("the key's id is missing from:\n%s", &out)
	}
}

func TestSimultaneousStartsAgreeOnOnePrivateKeyFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "master.key")
	ids := make([]string, 16)
	var starts sync.WaitGroup
	for i := range ids {
		starts.Go(func() {
			key, err := LoadOrCreateKey(path)
			if err != nil {
				t.Error(err)
			}
			ids[i] = key.ID()
		})
	}
	starts.Wait()

	later, err := LoadOrCreateKey(path)
	if err != nil || later.IsZero() {
		t.Fatalf("a later start got %v, %v", later, err)
	}
	for _, id := range ids {
		if id != later.ID() {
			t.Errorf("one start got key %s, and the file holds %s", id, later.ID())
		}
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v; want mode 0600", info, err)
	}
	if entries, err := os.ReadDir(folder); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v; want the key alone", entries, err)
	}
}

func TestDamagedKeyFileIsNeverReplaced(t *testing.T) {
	for _, content := range []string{"", "c2hvcnQga2V5"} {
		path := filepath.Join(t.TempDir(), "master.key")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadOrCreateKey(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: %v, want an error that names the file", content, err)
		}
		if after, err := os.ReadFile(path); err != nil || string(after) != content {
			t.Errorf("%q became %q, %v", content, after, err)
		}
	}
}
