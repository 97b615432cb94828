package access

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/paths"
	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

func showNewKey(r *page.Request) error {
	if err := page.Admit(r, identity.CreateAPIKey); err != nil {
		return err
	}
	agents, err := page.ListAll(r, agent.List)
	if err != nil {
		return err
	}
	f := r.Form("/api-keys/new", newKeyValues(agents, page.ParseID(r.Echo.QueryParam("agent"))))
	if !r.Echo.QueryParams().Has("member") {
		title := text.T(r.Ctx, "new_key.title")
		return r.Show(title, newKeyPage(f, title, "/api-keys/new", usefulScopes(r, r.Actor.Permissions), agents))
	}
	account, err := loadServiceAccount(r, page.ParseID(r.Echo.QueryParam("member")))
	if err != nil {
		return err
	}
	title := text.T(r.Ctx, "new_key.title_for", "Name", account.Name)
	scopes := usefulScopes(r, account.Permissions())
	return r.Show(title, newKeyPage(f, title, paths.NewKeyForMember(account), scopes, agents))
}

// newKeyValues start the form with a key for the chosen agent, or for all agents if none is chosen.
func newKeyValues(agents []agent.Agent, chosen uuid.UUID) url.Values {
	values := url.Values{"scopes": {string(op.AgentsRun)}, "reach": {"all"}, "days": {"90"}}
	i := slices.IndexFunc(agents, func(a agent.Agent) bool { return a.ID == chosen })
	if i < 0 {
		return values
	}
	a := agents[i]
	values.Set("name", a.Name)
	values.Set("reach", "some")
	values.Set("agent_ids", a.ID.String())
	bindings := cmp.Or(a.Published, &a.Draft).MCPServers
	usesOwnAccounts := slices.ContainsFunc(bindings, func(b agent.Binding) bool { return b.CatalogKey != "" })
	if usesOwnAccounts {
		values.Add("scopes", string(op.AccountsUse))
	}
	return values
}

func loadServiceAccount(r *page.Request, id uuid.UUID) (identity.Member, error) {
	accounts, err := page.ListAll(r, identity.ListServiceAccounts)
	if err != nil {
		return identity.Member{}, err
	}
	i := slices.IndexFunc(accounts, func(account identity.Member) bool { return account.ID == id })
	if i < 0 {
		return identity.Member{}, fault.Missing("service account")
	}
	return accounts[i], nil
}

// usefulScopes keeps the permissions that let a key run some operation.
func usefulScopes(r *page.Request, scopes []op.Permission) []op.Permission {
	return slices.DeleteFunc(slices.Clone(scopes), func(scope op.Permission) bool {
		return !identity.KeyMayHold(scope) || !slices.ContainsFunc(r.Pipeline.Endpoints, func(e *op.Endpoint) bool {
			return e.Access == op.AnyMember && slices.Contains(e.Needs, scope)
		})
	})
}

func createKey(r *page.Request) error {
	f := r.Posted
	in := identity.CreateAPIKeyInput{
		Name:   f.Get("name"),
		Scopes: op.Map(f.Values["scopes"], func(scope string) op.Permission { return op.Permission(scope) }),
	}
	if f.Get("reach") != "all" {
		in.AgentIDs = op.Map(f.Values["agent_ids"], page.ParseID)
	}
	if days := f.Number("days"); days != 0 {
		in.ExpiresAt = new(time.Now().AddDate(0, 0, int(days)))
	}
	var key identity.NewAPIKey
	var err error
	if member := r.Echo.QueryParam("member"); member == "" {
		key, err = page.Invoke(r, identity.CreateAPIKey, in)
	} else {
		key, err = page.Invoke(r, identity.CreateServiceAccountKey, identity.CreateServiceAccountKeyInput{
			ID:                page.ParseID(member),
			CreateAPIKeyInput: in,
		})
	}
	if err != nil {
		return r.Refused(err, showNewKey)
	}
	return r.Show(text.T(r.Ctx, "new_key.created"), createdKeyPage(key, onlyAgent(r, key.APIKey)))
}

// onlyAgent is the agent that a key was made for, if there is just one. It returns no error, because a failure here
// must not lose the only page that ever shows the key.
func onlyAgent(r *page.Request, key identity.APIKey) *agent.Agent {
	if len(key.AgentIDs) == 1 {
		if a, err := page.Invoke(r, agent.Get, op.ByID{ID: key.AgentIDs[0]}); err == nil {
			return &a
		}
	}
	return nil
}
