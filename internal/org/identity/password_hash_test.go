package identity

import (
	"strings"
	"testing"
)

func TestAPasswordIsStoredAsSaltedArgon2id(t *testing.T) {
	s := &Service{hashing: make(semaphore, 1)}
	first, err := s.hashPassword(t.Context(), "caf\u00e9 au lait")
	if err != nil || !strings.HasPrefix(first, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Fatalf("got %q, %v", first, err)
	}
	if second, _ := s.hashPassword(t.Context(), "caf\u00e9 au lait"); second == first {
		t.Error("two hashes of one password are the same")
	}
	hash, err := parsePHC(first)
	if err != nil {
		t.Fatal(err)
	}
	if !hash.matches("cafe\u0301 au lait") || hash.matches("cafe au lait") {
		t.Error("the accent must count, however it is composed")
	}
}

func TestAHashOfAnotherCostStillVerifies(t *testing.T) {
	// A test vector of the Argon2 reference implementation.
	hash, err := parsePHC("$argon2id$v=19$m=65536,t=2,p=1$c29tZXNhbHQ$CTFhFdXPJO1aFaMaO6Mm5c8y7cJHAph8ArZWb2GRPPc")
	if err != nil || !hash.matches("password") {
		t.Errorf("it does not match: %v", err)
	}
}

func TestADamagedHashIsAnError(t *testing.T) {
	for _, phc := range []string{
		"",
		"$argon2i$v=19$m=8,t=2,p=1$c2FsdA$c3Vt",
		"$argon2id$v=19$m=8,t=0,p=1$c2FsdA$c3Vt",
		"$argon2id$v=19$m=8,t=2,p=0$c2FsdA$c3Vt",
		"$argon2id$v=19$m=8,t=2,p=1$c2FsdA$!",
	} {
		if _, err := parsePHC(phc); err == nil {
			t.Errorf("%q was accepted", phc)
		}
	}
}
