package identity_test

import (
	"fmt"
	"testing"

	"sluice/internal/core/fault"
	"sluice/internal/org/identity"
)

func (f *fixture) setupToken() string {
	f.Helper()
	link, err := f.people.SetupLink(f.Context())
	f.check(err)
	return f.tokenOf("/setup", link)
}

func TestTheSetupLinkCreatesAnOwnerWhoAdministersTheDeployment(t *testing.T) {
	f := emptyFixture(t)
	token := f.setupToken()
	do(f, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token})

	session := do(f, identity.Setup, stranger, identity.SetupInput{
		Token: " " + token + "\n", Email: " Ada@Example.com ", Password: password, OrganizationName: " Acme ",
	})

	owner := f.actor(session)
	if owner.Email != "ada@example.com" || owner.Role != "owner" || !owner.DeploymentAdmin || session.OrganizationName != "Acme" {
		t.Errorf("got %+v in %q", owner, session.OrganizationName)
	}
	if events := f.auditEvents(owner, "setup", "done"); len(events) != 1 || events[0].Address != stranger.Address {
		t.Errorf("audited %+v", events)
	}
	f.wantRefused(fault.NotFound, try(f, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token}))
	if link, err := f.people.SetupLink(t.Context()); link != "" || err != nil {
		t.Errorf("with an owner, the setup link is %q, %v", link, err)
	}
}

func TestOfSetupLinksUsedTogetherOneWins(t *testing.T) {
	f := emptyFixture(t)
	tokens := []string{f.setupToken(), f.setupToken()}
	outcomes := race(6, func(i int) error {
		return try(f, identity.Setup, stranger, identity.SetupInput{
			Token:    tokens[i%2],
			Email:    fmt.Sprintf("%d@example.com", i),
			Password: password,
		})
	})
	if outcomes[""] != 1 || outcomes[fault.NotFound] != 5 {
		t.Errorf("got %v", outcomes)
	}
}

func TestSetupNeedsALiveLinkAndKeepsItAfterBadInput(t *testing.T) {
	f := emptyFixture(t)
	token := f.setupToken()
	f.wantRefused(fault.NotFound, try(f, identity.Setup, stranger, identity.SetupInput{
		Email:    ownerEmail,
		Password: password,
	}))
	f.wantInvalid("password", try(f, identity.Setup, stranger, identity.SetupInput{
		Token:    token,
		Email:    ownerEmail,
		Password: "short",
	}))
	do(f, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token})

	f.expire("setup_links")
	f.wantRefused(fault.NotFound, try(f, identity.Setup, stranger, identity.SetupInput{
		Token:    token,
		Email:    ownerEmail,
		Password: password,
	}))
}

func TestReplicasThatBootstrapTogetherCreateOneOrganization(t *testing.T) {
	f := emptyFixture(t)
	token := f.setupToken()
	replicas := []*fixture{f, f.replica()}

	outcomes := race(6, func(i int) error { return replicas[i%2].people.Bootstrap(t.Context(), ownerEmail, password) })

	if organizations := f.sql("SELECT name FROM organizations"); outcomes[""] != 6 || len(organizations) != 1 {
		t.Errorf("got %v and the organizations %q", outcomes, organizations)
	}
	f.wantRefused(fault.NotFound, try(f, identity.CheckSetupLink, stranger, identity.TokenInput{Token: token}))
}

func TestBootstrapChangesNothingOnceThereIsAnOwner(t *testing.T) {
	f, _ := newFixture(t)
	f.check(f.people.Bootstrap(t.Context(), ownerEmail, newPassword))
	f.check(f.people.Bootstrap(t.Context(), "other@example.com", password))

	f.wantRefused(fault.Unauthenticated, f.login(stranger, ownerEmail, newPassword))
	f.wantRefused(fault.Unauthenticated, f.login(stranger, "other@example.com", password))
}

func TestBootstrapNamesTheValueAtFault(t *testing.T) {
	f := emptyFixture(t)
	f.wantInvalid("email", f.people.Bootstrap(t.Context(), "owner", password))
	f.wantInvalid("password", f.people.Bootstrap(t.Context(), ownerEmail, "123456789"))
	f.check(f.people.Bootstrap(t.Context(), ownerEmail, "1234567890"))
}
