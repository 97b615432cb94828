package identity_test

import (
	"fmt"
	"testing"
	"time"

	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

func (w *world) guess(times int, from op.Actor, email string) {
	w.Helper()
	for range times {
		w.refused(fault.Unauthenticated, w.login(from, email, "a wrong guess"))
	}
}

func TestTenWrongPasswordsCloseTheAccountToThatAddressForAWhile(t *testing.T) {
	w, _ := newWorld(t)
	w.guess(10, stranger, ownerEmail)

	refusal := w.refused(fault.RateLimited, w.login(stranger, " OWNER@example.com", password))
	if refusal.RetryAfter < 10*time.Minute || refusal.RetryAfter > 15*time.Minute {
		t.Errorf("retry after %s", refusal.RetryAfter)
	}
	w.check(w.login(op.Actor{Address: "192.0.2.2"}, ownerEmail, password))
	w.refused(fault.RateLimited, w.login(stranger, ownerEmail, password))

	w.expire("sign_in_attempts")
	w.check(w.login(stranger, ownerEmail, password))
}

func TestAnUnknownAddressIsThrottledLikeAKnownOne(t *testing.T) {
	w, _ := newWorld(t)
	w.guess(10, stranger, "nobody@example.com")
	w.refused(fault.RateLimited, w.login(stranger, "nobody@example.com", password))
	w.check(w.login(stranger, ownerEmail, password))
}

func TestAnIPv6NetworkCountsAsOneAddress(t *testing.T) {
	w, _ := newWorld(t)
	w.guess(10, op.Actor{Address: "2001:db8:0:1::1"}, ownerEmail)
	w.refused(fault.RateLimited, w.login(op.Actor{Address: "2001:db8:0:1:ffff::2"}, ownerEmail, password))
	w.check(w.login(op.Actor{Address: "2001:db8:0:2::1"}, ownerEmail, password))
}

func TestAHundredWrongPasswordsCloseTheAccountUntilItIsRecovered(t *testing.T) {
	w, _ := newWorld(t)
	for i := range 10 {
		w.guess(10, op.Actor{Address: fmt.Sprintf("198.51.100.%d", i)}, ownerEmail)
	}
	w.refused(fault.RateLimited, w.login(stranger, ownerEmail, password))

	w.recover(ownerEmail)
	w.check(w.login(stranger, ownerEmail, password))
}

func TestABurstFromOneAddressGetsTenGuessesAndLocksNobodyElseOut(t *testing.T) {
	w, _ := newWorld(t)
	replicas := []*world{w, w.replica()}
	outcomes := race(120, func(i int) error { return replicas[i%2].login(stranger, ownerEmail, "a wrong guess") })
	if outcomes[fault.Unauthenticated] != 10 || outcomes[fault.RateLimited] != 110 {
		t.Errorf("got %v", outcomes)
	}
	w.check(w.login(op.Actor{Address: "192.0.2.2"}, ownerEmail, password))
}

func TestRightPasswordsNeverAddUpToALockout(t *testing.T) {
	w, _ := newWorld(t)
	w.guess(9, stranger, ownerEmail)
	replicas := []*world{w, w.replica()}
	if outcomes := race(24, func(i int) error { return replicas[i%2].login(stranger, ownerEmail, password) }); outcomes[""] != 24 {
		t.Errorf("got %v", outcomes)
	}
	if left := w.sql("SELECT network FROM sign_in_attempts"); len(left) > 0 {
		t.Errorf("attempts from %q still count", left)
	}
}

func TestEveryPlaceThatTakesAPasswordSharesTheThrottle(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleMember)
	ada.Address = stranger.Address
	invitation := w.invite(w.elsewhere(owner), ada.Email, identity.RoleMember)
	change := func(current string) error {
		return try(w, identity.ChangePassword, ada, identity.ChangePasswordInput{CurrentPassword: current, NewPassword: newPassword})
	}
	for range 5 {
		w.invalid("current_password", change("a wrong guess"))
		w.refused(fault.Unauthenticated, w.accept(invitation.Token, "a wrong guess"))
	}

	w.refused(fault.RateLimited, change(password))
	w.refused(fault.RateLimited, w.accept(invitation.Token, password))
	w.refused(fault.RateLimited, w.login(stranger, ada.Email, password))
}
