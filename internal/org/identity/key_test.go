package identity_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
	"sluice/internal/testkit"
)

func TestAKeyActsForItsMemberWithinItsScopes(t *testing.T) {
	f, owner := newFixture(t)
	f.inNewOrganization(owner)
	key := f.newKey(owner, op.MembersView, " agents:run ", op.MembersView)

	actor, err := f.people.ByKey(t.Context(), " "+key.Key+"\n")
	f.check(err)

	want := op.Actor{
		Kind: op.Key, ID: key.ID, UserID: owner.ID, OrganizationID: owner.OrganizationID, Email: ownerEmail,
		Label: i18n.Verbatim("bot (key of owner@example.com)"), Role: "owner", Permissions: []op.Permission{op.AgentsRun, op.MembersView},
		GroupIDs: []uuid.UUID{}, SeesAll: true,
	}
	if diff := cmp.Diff(want, actor); diff != "" {
		t.Error(diff)
	}
	if me := do(f, identity.GetMe, actor, op.Nothing{}); len(me.Organizations) != 1 || !strings.HasPrefix(key.Key, key.Prefix) {
		t.Errorf("the key %s sees %+v", key.Prefix, me)
	}
	for _, wrong := range []string{"", key.Prefix, key.Key + "a", strings.ToUpper(key.Key)} {
		f.wantRefused(fault.Unauthenticated, f.useKey(identity.NewAPIKey{Key: wrong}))
	}
}

func TestAKeyCannotMakeKeys(t *testing.T) {
	f, owner := newFixture(t)
	key := f.byKey(f.newKey(owner, op.APIKeysCreate, op.AgentsRun))
	f.wantRefused(fault.Forbidden, try(f, identity.CreateAPIKey, key, identity.CreateAPIKeyInput{
		Name:   "child",
		Scopes: []op.Permission{op.AgentsRun},
	}))
}

func TestAKeyIsRefusedWhatItsMemberCannotGive(t *testing.T) {
	f, owner := newFixture(t)
	ada := f.join(owner, "ada@example.com", identity.RoleMember)
	create := func(in identity.CreateAPIKeyInput) error { return try(f, identity.CreateAPIKey, ada, in) }
	run := []op.Permission{op.AgentsRun}

	f.wantRefused(fault.Forbidden, create(identity.CreateAPIKeyInput{
		Name:   "bot",
		Scopes: []op.Permission{op.AgentsRun, op.MCPManage},
	}))
	f.wantInvalid("scopes", create(identity.CreateAPIKeyInput{Name: "bot", Scopes: []op.Permission{"agents:*"}}))
	f.wantInvalid("scopes", create(identity.CreateAPIKeyInput{Name: "bot"}))
	f.wantInvalid("name", create(identity.CreateAPIKeyInput{Name: " ", Scopes: run}))
	f.wantInvalid("agent_ids", create(identity.CreateAPIKeyInput{Name: "bot", Scopes: run, AgentIDs: []uuid.UUID{}}))
	f.wantInvalid("expires_at", create(identity.CreateAPIKeyInput{
		Name:      "bot",
		Scopes:    run,
		ExpiresAt: new(time.Now().Add(-time.Second)),
	}))
	if keys := do(f, identity.ListAPIKeys, owner, op.Page{}); keys.Total != 0 {
		t.Errorf("stored %+v", keys.Items)
	}
}

func TestAKeyThatDecidesMayOnlyViewBesides(t *testing.T) {
	f, owner := newFixture(t)
	for _, scope := range owner.Permissions {
		err := try(f, identity.CreateAPIKey, owner, identity.CreateAPIKeyInput{
			Name:   "bot",
			Scopes: []op.Permission{op.ApprovalsDecide, scope},
		})
		if scope == op.ApprovalsDecide || strings.HasSuffix(string(scope), ":view") {
			f.check(err)
		} else {
			f.wantInvalid("scopes", err)
		}
	}
}

func TestAKeyIsLimitedToAgentsOfItsOrganization(t *testing.T) {
	f, owner := newFixture(t)
	newAgent := func(by op.Actor) uuid.UUID {
		id := uuid.New()
		f.sql("INSERT INTO agents (id, organization_id, created_by, slug, draft) VALUES ($1, $2, $3, $4, '{}')", id, by.OrganizationID, by.ID, id.String())
		return id
	}
	named := newAgent(owner)
	other := newAgent(owner)
	foreign := newAgent(f.inNewOrganization(owner))
	in := identity.CreateAPIKeyInput{
		Name:     "bot",
		Scopes:   []op.Permission{op.AgentsRun},
		AgentIDs: []uuid.UUID{named, foreign},
	}
	f.wantRefused(fault.NotFound, try(f, identity.CreateAPIKey, owner, in))

	in.AgentIDs = []uuid.UUID{named, named}
	if key := f.byKey(do(f, identity.CreateAPIKey, owner, in)); !key.Reaches(named) || key.Reaches(other) {
		t.Errorf("the key reaches %v", key.AgentIDs)
	}
}

func TestAKeyFollowsItsMembersRoleAtOnce(t *testing.T) {
	f, owner := newFixture(t)
	ada := f.join(owner, "ada@example.com", identity.RoleOperator)
	key := f.newKey(ada, op.ApprovalsDecide, op.RunsView)
	if !f.byKey(key).DecidesAll {
		t.Error("an operator's key decides only her own calls")
	}

	f.check(f.setRole(owner, ada, identity.RoleMember))

	held, err := identity.Authority(t.Context(), f.db.Queries, op.Key, key.ID, ada.OrganizationID)
	f.check(err)
	for _, actor := range []op.Actor{f.byKey(key), held} {
		if actor.DecidesAll || !slices.Equal(actor.Permissions, []op.Permission{op.ApprovalsDecide}) {
			t.Errorf("the key is still %+v", actor)
		}
	}
}

func TestARevokedKeyStopsAtOnceHereAndSoonOnReplicas(t *testing.T) {
	f, owner := newFixture(t)
	key := f.newKey(owner, op.AgentsRun)
	replica := f.replica()
	f.byKey(key)
	replica.byKey(key)

	do(f, identity.DeleteAPIKey, owner, op.ByID{ID: key.ID})

	f.wantRefused(fault.Unauthenticated, f.useKey(key))
	_, err := identity.Authority(t.Context(), f.db.Queries, op.Key, key.ID, owner.OrganizationID)
	f.wantRefused(fault.Unauthenticated, err)
	testkit.Eventually(t, "the replica to refuse the key", func() bool {
		return fault.Is(replica.useKey(key), fault.Unauthenticated)
	})
}

func TestAKeyHasNoAuthorityInAnotherOrganization(t *testing.T) {
	f, owner := newFixture(t)
	_, err := identity.Authority(t.Context(), f.db.Queries, op.Key, f.newKey(owner, op.AgentsRun).ID,
		f.inNewOrganization(owner).OrganizationID)
	f.wantRefused(fault.Unauthenticated, err)
}

func TestAKeyInUseIsServedFromMemory(t *testing.T) {
	f, owner := newFixture(t)
	key := f.newKey(owner, op.AgentsRun)
	testkit.Eventually(t, "a use that does not see a change made behind Sluice's back", func() bool {
		before := f.byKey(key).Label
		f.sql("UPDATE api_keys SET name = name || '!'")
		return f.byKey(key).Label.Equal(before)
	})
}

func TestAKeyExpiresWhileItIsInUse(t *testing.T) {
	f, owner := newFixture(t)
	key := f.newKey(owner, op.AgentsRun)
	f.sql("UPDATE api_keys SET expires_at = now() + interval '1.5 seconds'")

	testkit.Eventually(t, "the key to expire", func() bool { return f.useKey(key) != nil })

	_, err := identity.Authority(t.Context(), f.db.Queries, op.Key, key.ID, owner.OrganizationID)
	if refusal := f.wantRefused(fault.Unauthenticated, err); !strings.Contains(refusal.Message.String(), "expired") {
		t.Errorf("got %q", refusal.Message)
	}
}

func TestTheLastUseOfAKeyIsNotedOnceAMinute(t *testing.T) {
	f, owner := newFixture(t)
	var recent, old, unused identity.NewAPIKey
	var start time.Time
	// The recent use must still be under a minute old when its key is used again.
	testkit.InTime(t, 50*time.Second, func() {
		recent, old, unused = f.newKey(owner, op.AgentsRun), f.newKey(owner, op.AgentsRun), f.newKey(owner, op.AgentsRun)
		f.sql("UPDATE api_keys SET last_used_at = now() - interval '10 seconds' WHERE id = $1", recent.ID)
		f.sql("UPDATE api_keys SET last_used_at = now() - interval '61 seconds' WHERE id = $1", old.ID)
		start = time.Now()
		for _, key := range []identity.NewAPIKey{recent, old, unused} {
			f.byKey(key)
		}
	})
	noted := func(key identity.NewAPIKey) bool {
		return slices.ContainsFunc(do(f, identity.ListAPIKeys, owner, op.Page{}).Items, func(k identity.APIKey) bool {
			return k.ID == key.ID && k.LastUsedAt != nil && k.LastUsedAt.After(start)
		})
	}

	testkit.Eventually(t, "the uses to be noted", func() bool { return noted(old) && noted(unused) })
	if noted(recent) {
		t.Error("a key was touched twice in a minute")
	}
}

func TestMembersManageTheirOwnKeysAndAdministratorsEverybodys(t *testing.T) {
	f, owner := newFixture(t)
	ada := f.join(owner, "ada@example.com", identity.RoleBuilder)
	his := f.newKey(owner, op.AgentsRun)
	first := f.newKey(ada, op.AgentsRun)
	second := f.newKey(ada, op.AgentsRun)
	f.check(f.setRole(owner, ada, identity.RoleViewer))
	ada = f.signIn(ada.Email)

	own := do(f, identity.ListAPIKeys, ada, op.Page{})
	all := do(f, identity.ListAPIKeys, owner, op.Page{})
	if own.Total != 2 || len(own.Items) != 2 || all.Total != 3 || all.Items[0].MemberEmail != ada.Email {
		t.Errorf("she sees %+v, and the owner %+v", own, all)
	}
	f.wantRefused(fault.NotFound, try(f, identity.DeleteAPIKey, ada, op.ByID{ID: his.ID}))
	do(f, identity.DeleteAPIKey, ada, op.ByID{ID: first.ID})
	do(f, identity.DeleteAPIKey, owner, op.ByID{ID: second.ID})
}
