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
	// attemptsPerNetwork is the lower limit, so that one stranger cannot lock a person out from everywhere.
	attemptsPerNetwork = 10
	attemptsPerEmail   = 100
	attemptTimeout     = 30 * time.Second
)

// verifyPassword is the only way to try a password against an account, and is throttled. A user with no hash stands
// for an unknown e-mail address, which costs the same and never matches.
//
// Attempts on one account take turns, across replicas too. So no burst of guesses outruns the count, and a right
// password is struck off it before the next attempt looks.
func (s *Service) verifyPassword(ctx context.Context, from op.Actor, user db.User, password string) (right bool, err error) {
	hash := s.blankHash()
	if user.PasswordHash != "" {
		if hash, err = parsePHC(user.PasswordHash); err != nil {
			return false, err
		}
	}
	email, network := Digest(user.Email), from.Network()
	err = s.hashing.run(ctx, func() error {
		// Hanging up must not take a guess off the count.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), attemptTimeout)
		defer cancel()
		return s.db.Transact(ctx, func(tx *store.Tx) error {
			if err := countAttempt(ctx, tx, email, network); err != nil {
				return err
			}
			if right = hash.matches(password); !right {
				return nil
			}
			return tx.ForgetSignInAttemptsFrom(ctx, email, network)
		})
	})
	return right && err == nil, err
}

func countAttempt(ctx context.Context, tx *store.Tx, email []byte, network string) error {
	if err := tx.Lock(ctx, "sign-in/"+hex.EncodeToString(email)); err != nil {
		return err
	}
	all, err := tx.SignInAttempts(ctx, email)
	if err != nil {
		return err
	}
	here := slices.DeleteFunc(slices.Clone(all), func(a db.SignInAttemptsRow) bool { return a.Network != network })
	if wait := max(waitUntilBelow(attemptsPerNetwork, here), waitUntilBelow(attemptsPerEmail, all)); wait > 0 {
		refusal := fault.New(fault.RateLimited, "identity.too_many_attempts", "Minutes", fmt.Sprintf("%.0f", math.Ceil(wait.Minutes())))
		refusal.RetryAfter = wait
		return refusal
	}
	return tx.CreateSignInAttempt(ctx, email, network, throttlePeriod)
}

// waitUntilBelow is how long it takes until fewer than limit of the attempts, oldest first, still count.
func waitUntilBelow(limit int, attempts []db.SignInAttemptsRow) time.Duration {
	if len(attempts) < limit {
		return 0
	}
	return attempts[len(attempts)-limit].Remaining
}
