package identity_test

import (
	"fmt"
	"testing"

	"sluice/internal/core/fault"
	"sluice/internal/org/identity"
)

func (w *world) setupToken() string {
	w.Helper()
	link, err := w.people.SetupLink(w.Context())
	w.check(err)
	return w.tokenOf("/setup", link)
}

func TestTheSetupLinkCreatesAnOwnerWhoAdministersTheDeployment(t *testing.T) {
	w := emptyWorld(t)
	token := w.setupToken()
	do(w, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token})

	session := do(w, identity.Setup, stranger, identity.SetupInput{
		Token: " " + token + "\n", Email: " Ada@Example.com ", Password: password, OrganizationName: " Acme ",
	})

	owner := w.actor(session)
	if owner.Email != "ada@example.com" || owner.Role != "owner" || !owner.DeploymentAdmin || session.OrganizationName != "Acme" {
		t.Errorf("got %+v in %q", owner, session.OrganizationName)
	}
	if events := w.audited(owner, "setup", "done"); len(events) != 1 || events[0].Address != stranger.Address {
		t.Errorf("audited %+v", events)
	}
	w.refused(fault.NotFound, try(w, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token}))
	if link, err := w.people.SetupLink(t.Context()); link != "" || err != nil {
		t.Errorf("with an owner, the setup link is %q, %v", link, err)
	}
}

func TestOfSetupLinksUsedTogetherOneWins(t *testing.T) {
	w := emptyWorld(t)
	tokens := []string{w.setupToken(), w.setupToken()}
	outcomes := race(6, func(i int) error {
		return try(w, identity.Setup, stranger, identity.SetupInput{Token: tokens[i%2], Email: fmt.Sprintf("%d@example.com", i), Password: password})
	})
	if outcomes[""] != 1 || outcomes[fault.NotFound] != 5 {
		t.Errorf("got %v", outcomes)
	}
}

func TestSetupNeedsALiveLinkAndKeepsItAfterBadInput(t *testing.T) {
	w := emptyWorld(t)
	token := w.setupToken()
	w.refused(fault.NotFound, try(w, identity.Setup, stranger, identity.SetupInput{Email: ownerEmail, Password: password}))
	w.invalid("password", try(w, identity.Setup, stranger, identity.SetupInput{Token: token, Email: ownerEmail, Password: "short"}))
	do(w, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token})

	w.expire("setup_links")
	w.refused(fault.NotFound, try(w, identity.Setup, stranger, identity.SetupInput{Token: token, Email: ownerEmail, Password: password}))
}

func TestReplicasThatBootstrapTogetherCreateOneOrganization(t *testing.T) {
	w := emptyWorld(t)
	token := w.setupToken()
	replicas := []*world{w, w.replica()}

	outcomes := race(6, func(i int) error { return replicas[i%2].people.Bootstrap(t.Context(), ownerEmail, password) })

	if organizations := w.sql("SELECT name FROM organizations"); outcomes[""] != 6 || len(organizations) != 1 {
		t.Errorf("got %v and the organizations %q", outcomes, organizations)
	}
	w.refused(fault.NotFound, try(w, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token}))
}

func TestBootstrapChangesNothingOnceThereIsAnOwner(t *testing.T) {
	w, _ := newWorld(t)
	w.check(w.people.Bootstrap(t.Context(), ownerEmail, newPassword))
	w.check(w.people.Bootstrap(t.Context(), "other@example.com", password))

	w.refused(fault.Unauthenticated, w.login(stranger, ownerEmail, newPassword))
	w.refused(fault.Unauthenticated, w.login(stranger, "other@example.com", password))
}

func TestBootstrapNamesTheValueAtFault(t *testing.T) {
	w := emptyWorld(t)
	w.invalid("email", w.people.Bootstrap(t.Context(), "owner", password))
	w.invalid("password", w.people.Bootstrap(t.Context(), ownerEmail, "123456789"))
	w.check(w.people.Bootstrap(t.Context(), ownerEmail, "1234567890"))
}
