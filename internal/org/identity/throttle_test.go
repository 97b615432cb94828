package identity_test

import (
	"fmt"
	"testing"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func (f *fixture) guessPassword(times int, from op.Actor, email string) {
	f.Helper()
	for range times {
		f.wantRefused(fault.Unauthenticated, f.login(from, email, "a wrong guess"))
	}
}

func TestTenWrongPasswordsCloseTheAccountToThatAddressForAWhile(t *testing.T) {
	f, _ := newFixture(t)
	f.guessPassword(10, stranger, ownerEmail)

	refusal := f.wantRefused(fault.RateLimited, f.login(stranger, " OWNER@example.com", password))
	if refusal.RetryAfter < 10*time.Minute || refusal.RetryAfter > 15*time.Minute {
		t.Errorf("retry after %s", refusal.RetryAfter)
	}
	f.check(f.login(op.Actor{Address: "192.0.2.2"}, ownerEmail, password))
	f.wantRefused(fault.RateLimited, f.login(stranger, ownerEmail, password))

	f.expire("sign_in_attempts")
	f.check(f.login(stranger, ownerEmail, password))
}

func TestAnUnknownAddressIsThrottledLikeAKnownOne(t *testing.T) {
	f, _ := newFixture(t)
	f.guessPassword(10, stranger, "nobody@example.com")
	f.wantRefused(fault.RateLimited, f.login(stranger, "nobody@example.com", password))
	f.check(f.login(stranger, ownerEmail, password))
}

func TestAnIPv6NetworkCountsAsOneAddress(t *testing.T) {
	f, _ := newFixture(t)
	f.guessPassword(10, op.Actor{Address: "2001:db8:0:1::1"}, ownerEmail)
	f.wantRefused(fault.RateLimited, f.login(op.Actor{Address: "2001:db8:0:1:ffff::2"}, ownerEmail, password))
	f.check(f.login(op.Actor{Address: "2001:db8:0:2::1"}, ownerEmail, password))
}

func TestAHundredWrongPasswordsCloseTheAccountUntilItIsRecovered(t *testing.T) {
	f, _ := newFixture(t)
	for i := range 10 {
		f.guessPassword(10, op.Actor{Address: fmt.Sprintf("198.51.100.%d", i)}, ownerEmail)
	}
	f.wantRefused(fault.RateLimited, f.login(stranger, ownerEmail, password))

	f.recover(ownerEmail)
	f.check(f.login(stranger, ownerEmail, password))
}

func TestABurstFromOneAddressGetsTenGuessesAndLocksNobodyElseOut(t *testing.T) {
	f, _ := newFixture(t)
	replicas := []*fixture{f, f.replica()}
	outcomes := race(120, func(i int) error { return replicas[i%2].login(stranger, ownerEmail, "a wrong guess") })
	if outcomes[fault.Unauthenticated] != 10 || outcomes[fault.RateLimited] != 110 {
		t.Errorf("got %v", outcomes)
	}
	f.check(f.login(op.Actor{Address: "192.0.2.2"}, ownerEmail, password))
}

func TestRightPasswordsNeverAddUpToALockout(t *testing.T) {
	f, _ := newFixture(t)
	f.guessPassword(9, stranger, ownerEmail)
	replicas := []*fixture{f, f.replica()}
	if outcomes := race(24, func(i int) error { return replicas[i%2].login(stranger, ownerEmail, password) }); outcomes[""] != 24 {
		t.Errorf("got %v", outcomes)
	}
	if left := f.sql("SELECT network FROM sign_in_attempts"); len(left) > 0 {
		t.Errorf("attempts from %q still count", left)
	}
}

func TestEveryPlaceThatTakesAPasswordSharesTheThrottle(t *testing.T) {
	f, owner := newFixture(t)
	ada := f.join(owner, "ada@example.com", identity.RoleMember)
	ada.Address = stranger.Address
	invitation := f.invite(f.inNewOrganization(owner), ada.Email, identity.RoleMember)
	change := func(current string) error {
		return try(f, identity.ChangePassword, ada, identity.ChangePasswordInput{
			CurrentPassword: current,
			NewPassword:     newPassword,
		})
	}
	for range 5 {
		f.wantInvalid("current_password", change("a wrong guess"))
		f.wantRefused(fault.Unauthenticated, f.accept(invitation.Token, "a wrong guess"))
	}

	f.wantRefused(fault.RateLimited, change(password))
	f.wantRefused(fault.RateLimited, f.accept(invitation.Token, password))
	f.wantRefused(fault.RateLimited, f.login(stranger, ada.Email, password))
}
