package identity

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

const (
	// hashingSlots bounds the memory that a flood of sign-ins can take, at 19 MiB for each hash.
	hashingSlots = 4
	saltLength   = 16
	sumLength    = 32

	phcPrefix = "$argon2id$v=19$"
	phcCost   = "m=%d,t=%d,p=%d"
)

// passwordHash is an argon2id hash. It carries its own cost, so that the cost can rise without breaking stored hashes.
type passwordHash struct {
	memoryKiB uint32
	passes    uint32
	lanes     uint8
	salt      []byte
	sum       []byte
}

// blankHash returns a hash with a fresh salt, the current cost and no sum. No password matches it, and checking a
// password against it takes as long as a real check.
func (s *Service) blankHash() passwordHash {
	hash := passwordHash{memoryKiB: 19 << 10, passes: 2, lanes: 1, salt: make([]byte, saltLength)}
	if s.weakHashes {
		hash.memoryKiB = 8
		hash.passes = 1
	}
	rand.Read(hash.salt)
	return hash
}

// derive computes the sum for a password. It normalizes the password first, because keyboards differ in how they
// compose an accented letter.
func (h passwordHash) derive(password string) []byte {
	return argon2.IDKey([]byte(norm.NFKC.String(password)), h.salt, h.passes, h.memoryKiB, h.lanes, sumLength)
}

func (h passwordHash) matches(password string) bool {
	return subtle.ConstantTimeCompare(h.derive(password), h.sum) == 1
}

// phc encodes the hash in the PHC string format, in which it is stored.
func (h passwordHash) phc() string {
	return fmt.Sprintf(phcPrefix+phcCost+"$%s$%s", h.memoryKiB, h.passes, h.lanes,
		base64.RawStdEncoding.EncodeToString(h.salt), base64.RawStdEncoding.EncodeToString(h.sum))
}

var errMalformedHash = errors.New("a stored password hash is not argon2id in the PHC format")

// parsePHC decodes a stored hash.
func parsePHC(phc string) (passwordHash, error) {
	parts := strings.Split(strings.TrimPrefix(phc, phcPrefix), "$")
	if len(parts) != 3 {
		return passwordHash{}, errMalformedHash
	}
	var hash passwordHash
	_, err := fmt.Sscanf(parts[0], phcCost, &hash.memoryKiB, &hash.passes, &hash.lanes)
	if err != nil || hash.passes == 0 || hash.lanes == 0 {
		return passwordHash{}, errMalformedHash
	}
	hash.salt, err = base64.RawStdEncoding.DecodeString(parts[1])
	if err != nil {
		return passwordHash{}, errMalformedHash
	}
	hash.sum, err = base64.RawStdEncoding.DecodeString(parts[2])
	if err != nil {
		return passwordHash{}, errMalformedHash
	}
	return hash, nil
}

// semaphore limits how much work runs at once. Never wait for a slot inside a transaction, because the slot's holder
// may be waiting for a database connection.
type semaphore chan struct{}

// run waits for a free slot, and does the work while it holds the slot.
func (s semaphore) run(ctx context.Context, work func() error) error {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// hashPassword returns the hash to store for a password.
func (s *Service) hashPassword(ctx context.Context, password string) (string, error) {
	var phc string
	err := s.hashing.run(ctx, func() error {
		hash := s.blankHash()
		hash.sum = hash.derive(password)
		phc = hash.phc()
		return nil
	})
	return phc, err
}
