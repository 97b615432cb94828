package identity

import (
	"context"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

const (
	throttlePeriod = 15 * time.Minute
	// attemptsPerNetwork is far below attemptsPerEmail, so that one stranger cannot lock a person out everywhere.
	attemptsPerNetwork = 10
	attemptsPerEmail   = 100
	attemptTimeout     = 30 * time.Second
)

// verifyPassword reports whether a password is the user's. It is the only way to try a password against an account, and
// it is throttled. A user with no hash stands for an unknown e-mail address: the check takes just as long, and never
// succeeds.
//
// Attempts on one account run one at a time, even across replicas. So a burst of guesses cannot outrun the count, and a
// correct password is taken off the count before the next attempt reads it.
func (s *Service) verifyPassword(ctx context.Context, from op.Actor, user db.User, password string) (bool, error) {
	hash, err := s.hashToVerify(user)
	if err != nil {
		return false, err
	}
	emailHash := Digest(user.Email)
	network := from.Network()
	var correct bool
	err = s.hashing.run(ctx, func() error {
		// The transaction outlives the request, so that a client cannot keep a guess off the count by hanging up.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), attemptTimeout)
		defer cancel()
		return s.db.Transact(ctx, func(tx *store.Tx) error {
			if err := countAttempt(ctx, tx, emailHash, network); err != nil {
				return err
			}
			correct = hash.matches(password)
			if !correct {
				// An error would roll back the attempt that was just counted.
				return nil
			}
			return tx.ForgetSignInAttemptsFrom(ctx, emailHash, network)
		})
	})
	if err != nil {
		return false, err
	}
	return correct, nil
}

// hashToVerify returns the user's stored hash, or a hash that nothing matches if the user has no password.
func (s *Service) hashToVerify(user db.User) (passwordHash, error) {
	if user.PasswordHash == "" {
		return s.blankHash(), nil
	}
	return parsePHC(user.PasswordHash)
}

// countAttempt locks an address's sign-in attempts and records another, or refuses if a limit has been reached.
func countAttempt(ctx context.Context, tx *store.Tx, emailHash []byte, network string) error {
	if err := tx.Lock(ctx, "sign-in/"+hex.EncodeToString(emailHash)); err != nil {
		return fmt.Errorf("lock the sign-in attempts: %w", err)
	}
	attempts, err := tx.SignInAttempts(ctx, emailHash)
	if err != nil {
		return fmt.Errorf("list the sign-in attempts: %w", err)
	}
	fromNetwork := slices.DeleteFunc(slices.Clone(attempts), func(attempt db.SignInAttemptsRow) bool {
		return attempt.Network != network
	})
	wait := max(waitUntilBelow(attemptsPerNetwork, fromNetwork), waitUntilBelow(attemptsPerEmail, attempts))
	if wait > 0 {
		minutes := fmt.Sprintf("%.0f", math.Ceil(wait.Minutes()))
		refusal := fault.New(fault.RateLimited, "identity.too_many_attempts", "Minutes", minutes)
		refusal.RetryAfter = wait
		return refusal
	}
	return tx.CreateSignInAttempt(ctx, emailHash, network, throttlePeriod)
}

// waitUntilBelow returns how long it takes until fewer than limit attempts still count. The attempts must be in order,
// the oldest first.
func waitUntilBelow(limit int, attempts []db.SignInAttemptsRow) time.Duration {
	if len(attempts) < limit {
		return 0
	}
	return attempts[len(attempts)-limit].Remaining
}
