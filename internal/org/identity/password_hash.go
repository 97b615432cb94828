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
	// hashingSlots bounds the memory that a flood of sign-ins can take, at 19 MiB each.
	hashingSlots = 4
	saltLength   = 16
	sumLength    = 32

	phcPrefix = "$argon2id$v=19$"
	phcCost   = "m=%d,t=%d,p=%d"
)

// passwordHash carries its own cost, so that the cost can rise without breaking stored hashes.
type passwordHash struct {
	memoryKiB, passes uint32
	lanes             uint8
	salt, sum         []byte
}

// blankHash has a fresh salt and today's cost. No password matches it, and finding that out takes the usual time.
func (s *Service) blankHash() passwordHash {
	h := passwordHash{memoryKiB: 19 << 10, passes: 2, lanes: 1, salt: make([]byte, saltLength)}
	if s.weakHashes {
		h.memoryKiB, h.passes = 8, 1
	}
	rand.Read(h.salt)
	return h
}

// derive normalizes the password, because keyboards differ in how they compose an accented letter.
func (h passwordHash) derive(password string) []byte {
	return argon2.IDKey([]byte(norm.NFKC.String(password)), h.salt, h.passes, h.memoryKiB, h.lanes, sumLength)
}

func (h passwordHash) matches(password string) bool {
	return subtle.ConstantTimeCompare(h.derive(password), h.sum) == 1
}

// phc is the hash in the PHC string format.
func (h passwordHash) phc() string {
	return fmt.Sprintf(phcPrefix+phcCost+"$%s$%s", h.memoryKiB, h.passes, h.lanes,
		base64.RawStdEncoding.EncodeToString(h.salt), base64.RawStdEncoding.EncodeToString(h.sum))
}

func parsePHC(phc string) (passwordHash, error) {
	var h passwordHash
	if parts := strings.Split(strings.TrimPrefix(phc, phcPrefix), "$"); len(parts) == 3 {
		var costErr, saltErr, sumErr error
		_, costErr = fmt.Sscanf(parts[0], phcCost, &h.memoryKiB, &h.passes, &h.lanes)
		h.salt, saltErr = base64.RawStdEncoding.DecodeString(parts[1])
		h.sum, sumErr = base64.RawStdEncoding.DecodeString(parts[2])
		if errors.Join(costErr, saltErr, sumErr) == nil && h.passes > 0 && h.lanes > 0 {
			return h, nil
		}
	}
	return h, errors.New("a stored password hash is not argon2id in the PHC format")
}

// semaphore is a semaphore. Never wait for one inside a transaction: a slot's holder may be waiting for a connection.
type semaphore chan struct{}

func (s semaphore) run(ctx context.Context, work func() error) error {
	select {
	case s <- struct{}{}:
		defer func() { <-s }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Service) hashPassword(ctx context.Context, password string) (phc string, err error) {
	err = s.hashing.run(ctx, func() error {
		h := s.blankHash()
		h.sum = h.derive(password)
		phc = h.phc()
		return nil
	})
	return phc, err
}
