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
	w, owner := newWorld(t)
	w.elsewhere(owner)
	key := w.newKey(owner, op.MembersView, " agents:run ", op.MembersView)

	actor, err := w.people.ByKey(t.Context(), " "+key.Key+"\n")
	w.check(err)

	want := op.Actor{
		Kind: op.Key, ID: key.ID, UserID: owner.ID, OrganizationID: owner.OrganizationID, Email: ownerEmail,
		Label: i18n.Verbatim("bot (key of owner@example.com)"), Role: "owner", Permissions: []op.Permission{op.AgentsRun, op.MembersView},
		GroupIDs: []uuid.UUID{}, SeesAll: true,
	}
	if diff := cmp.Diff(want, actor); diff != "" {
		t.Error(diff)
	}
	if me := do(w, identity.GetMe, actor, op.Nothing{}); len(me.Organizations) != 1 || !strings.HasPrefix(key.Key, key.Prefix) {
		t.Errorf("the key %s sees %+v", key.Prefix, me)
	}
	for _, wrong := range []string{"", key.Prefix, key.Key + "a", strings.ToUpper(key.Key)} {
		w.refused(fault.Unauthenticated, w.useKey(identity.NewAPIKey{Key: wrong}))
	}
}

func TestAKeyCannotMakeKeys(t *testing.T) {
	w, owner := newWorld(t)
	key := w.byKey(w.newKey(owner, op.APIKeysCreate, op.AgentsRun))
	w.refused(fault.Forbidden, try(w, identity.CreateAPIKey, key, identity.CreateAPIKeyInput{Name: "child", Scopes: []op.Permission{op.AgentsRun}}))
}

func TestAKeyIsRefusedWhatItsMemberCannotGive(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleMember)
	create := func(in identity.CreateAPIKeyInput) error { return try(w, identity.CreateAPIKey, ada, in) }
	run := []op.Permission{op.AgentsRun}

	w.refused(fault.Forbidden, create(identity.CreateAPIKeyInput{Name: "bot", Scopes: []op.Permission{op.AgentsRun, op.MCPManage}}))
	w.invalid("scopes", create(identity.CreateAPIKeyInput{Name: "bot", Scopes: []op.Permission{"agents:*"}}))
	w.invalid("scopes", create(identity.CreateAPIKeyInput{Name: "bot"}))
	w.invalid("name", create(identity.CreateAPIKeyInput{Name: " ", Scopes: run}))
	w.invalid("agent_ids", create(identity.CreateAPIKeyInput{Name: "bot", Scopes: run, AgentIDs: []uuid.UUID{}}))
	w.invalid("expires_at", create(identity.CreateAPIKeyInput{Name: "bot", Scopes: run, ExpiresAt: new(time.Now().Add(-time.Second))}))
	if keys := do(w, identity.ListAPIKeys, owner, op.Page{}); keys.Total != 0 {
		t.Errorf("stored %+v", keys.Items)
	}
}

func TestAKeyThatDecidesMayOnlyViewBesides(t *testing.T) {
	w, owner := newWorld(t)
	for _, scope := range owner.Permissions {
		err := try(w, identity.CreateAPIKey, owner, identity.CreateAPIKeyInput{Name: "bot", Scopes: []op.Permission{op.ApprovalsDecide, scope}})
		if scope == op.ApprovalsDecide || strings.HasSuffix(string(scope), ":view") {
			w.check(err)
		} else {
			w.invalid("scopes", err)
		}
	}
}

func TestAKeyIsLimitedToAgentsOfItsOrganization(t *testing.T) {
	w, owner := newWorld(t)
	newAgent := func(by op.Actor) uuid.UUID {
		id := uuid.New()
		w.sql("INSERT INTO agents (id, organization_id, created_by, slug, draft) VALUES ($1, $2, $3, $4, '{}')", id, by.OrganizationID, by.ID, id.String())
		return id
	}
	named, other, foreign := newAgent(owner), newAgent(owner), newAgent(w.elsewhere(owner))
	in := identity.CreateAPIKeyInput{Name: "bot", Scopes: []op.Permission{op.AgentsRun}, AgentIDs: []uuid.UUID{named, foreign}}
	w.refused(fault.NotFound, try(w, identity.CreateAPIKey, owner, in))

	in.AgentIDs = []uuid.UUID{named, named}
	if key := w.byKey(do(w, identity.CreateAPIKey, owner, in)); !key.Reaches(named) || key.Reaches(other) {
		t.Errorf("the key reaches %v", key.AgentIDs)
	}
}

func TestAKeyFollowsItsMembersRoleAtOnce(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleOperator)
	key := w.newKey(ada, op.ApprovalsDecide, op.RunsView)
	if !w.byKey(key).DecidesAll {
		t.Error("an operator's key decides only her own calls")
	}

	w.check(w.setRole(owner, ada, identity.RoleMember))

	held, err := identity.Authority(t.Context(), w.db.Queries, op.Key, key.ID, ada.OrganizationID)
	w.check(err)
	for _, actor := range []op.Actor{w.byKey(key), held} {
		if actor.DecidesAll || !slices.Equal(actor.Permissions, []op.Permission{op.ApprovalsDecide}) {
			t.Errorf("the key is still %+v", actor)
		}
	}
}

func TestARevokedKeyStopsAtOnceHereAndSoonOnReplicas(t *testing.T) {
	w, owner := newWorld(t)
	key, replica := w.newKey(owner, op.AgentsRun), w.replica()
	w.byKey(key)
	replica.byKey(key)

	do(w, identity.DeleteAPIKey, owner, op.ByID{ID: key.ID})

	w.refused(fault.Unauthenticated, w.useKey(key))
	_, err := identity.Authority(t.Context(), w.db.Queries, op.Key, key.ID, owner.OrganizationID)
	w.refused(fault.Unauthenticated, err)
	testkit.Eventually(t, "the replica to refuse the key", func() bool { return fault.Is(replica.useKey(key), fault.Unauthenticated) })
}

func TestAKeyHasNoAuthorityInAnotherOrganization(t *testing.T) {
	w, owner := newWorld(t)
	_, err := identity.Authority(t.Context(), w.db.Queries, op.Key, w.newKey(owner, op.AgentsRun).ID, w.elsewhere(owner).OrganizationID)
	w.refused(fault.Unauthenticated, err)
}

func TestAKeyInUseIsServedFromMemory(t *testing.T) {
	w, owner := newWorld(t)
	key := w.newKey(owner, op.AgentsRun)
	testkit.Eventually(t, "a use that does not see a change made behind Sluice's back", func() bool {
		before := w.byKey(key).Label
		w.sql("UPDATE api_keys SET name = name || '!'")
		return w.byKey(key).Label.Equal(before)
	})
}

func TestAKeyExpiresWhileItIsInUse(t *testing.T) {
	w, owner := newWorld(t)
	key := w.newKey(owner, op.AgentsRun)
	w.sql("UPDATE api_keys SET expires_at = now() + interval '1.5 seconds'")

	testkit.Eventually(t, "the key to expire", func() bool { return w.useKey(key) != nil })

	_, err := identity.Authority(t.Context(), w.db.Queries, op.Key, key.ID, owner.OrganizationID)
	if refusal := w.refused(fault.Unauthenticated, err); !strings.Contains(refusal.Message.String(), "expired") {
		t.Errorf("got %q", refusal.Message)
	}
}

func TestTheLastUseOfAKeyIsNotedOnceAMinute(t *testing.T) {
	w, owner := newWorld(t)
	var recent, old, unused identity.NewAPIKey
	var start time.Time
	// The recent use must still be under a minute old when its key is used again.
	testkit.InTime(t, 50*time.Second, func() {
		recent, old, unused = w.newKey(owner, op.AgentsRun), w.newKey(owner, op.AgentsRun), w.newKey(owner, op.AgentsRun)
		w.sql("UPDATE api_keys SET last_used_at = now() - interval '10 seconds' WHERE id = $1", recent.ID)
		w.sql("UPDATE api_keys SET last_used_at = now() - interval '61 seconds' WHERE id = $1", old.ID)
		start = time.Now()
		for _, key := range []identity.NewAPIKey{recent, old, unused} {
			w.byKey(key)
		}
	})
	noted := func(key identity.NewAPIKey) bool {
		return slices.ContainsFunc(do(w, identity.ListAPIKeys, owner, op.Page{}).Items, func(k identity.APIKey) bool {
			return k.ID == key.ID && k.LastUsedAt != nil && k.LastUsedAt.After(start)
		})
	}

	testkit.Eventually(t, "the uses to be noted", func() bool { return noted(old) && noted(unused) })
	if noted(recent) {
		t.Error("a key was touched twice in a minute")
	}
}

func TestMembersManageTheirOwnKeysAndAdministratorsEverybodys(t *testing.T) {
	w, owner := newWorld(t)
	ada := w.join(owner, "ada@example.com", identity.RoleBuilder)
	his, first, second := w.newKey(owner, op.AgentsRun), w.newKey(ada, op.AgentsRun), w.newKey(ada, op.AgentsRun)
	w.check(w.setRole(owner, ada, identity.RoleViewer))
	ada = w.signIn(ada.Email)

	own, all := do(w, identity.ListAPIKeys, ada, op.Page{}), do(w, identity.ListAPIKeys, owner, op.Page{})
	if own.Total != 2 || len(own.Items) != 2 || all.Total != 3 || all.Items[0].MemberEmail != ada.Email {
		t.Errorf("she sees %+v, and the owner %+v", own, all)
	}
	w.refused(fault.NotFound, try(w, identity.DeleteAPIKey, ada, op.ByID{ID: his.ID}))
	do(w, identity.DeleteAPIKey, ada, op.ByID{ID: first.ID})
	do(w, identity.DeleteAPIKey, owner, op.ByID{ID: second.ID})
}
