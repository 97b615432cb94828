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
	initial := url.Values{"scopes": {string(op.AgentsRun)}, "reach": {"all"}, "days": {"90"}}
	for _, a := range agents {
		if a.ID == page.ParseID(r.Echo.QueryParam("agent")) {
			initial["name"], initial["reach"], initial["agent_ids"] = []string{a.Name}, []string{"some"}, []string{a.ID.String()}
			if slices.ContainsFunc(cmp.Or(a.Published, &a.Draft).MCPServers, func(b agent.Binding) bool { return b.CatalogKey != "" }) {
				initial.Add("scopes", string(op.AccountsUse))
			}
		}
	}
	title, action, scopes := text.T(r.Ctx, "new_key.title"), "/api-keys/new", r.Actor.Permissions
	if r.Echo.QueryParams().Has("member") {
		account, err := loadServiceAccount(r, page.ParseID(r.Echo.QueryParam("member")))
		if err != nil {
			return err
		}
		title, action, scopes = text.T(r.Ctx, "new_key.title_for", "Name", account.Name), paths.NewKeyForMember(account), account.Permissions()
	}
	return r.Show(title, newKeyPage(r.Form("/api-keys/new", initial), title, action, usefulScopes(r, scopes), agents))
}

func loadServiceAccount(r *page.Request, id uuid.UUID) (identity.Member, error) {
	accounts, err := page.ListAll(r, identity.ListServiceAccounts)
	if i := slices.IndexFunc(accounts, func(account identity.Member) bool { return account.ID == id }); i >= 0 {
		return accounts[i], nil
	}
	return identity.Member{}, cmp.Or[error](err, fault.Missing("service account"))
}

// usefulScopes are the permissions that let a key do something.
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
		key, err = page.Invoke(r, identity.CreateServiceAccountKey, identity.CreateServiceAccountKeyInput{ID: page.ParseID(member), CreateAPIKeyInput: in})
	}
	if err != nil {
		return r.Refused(err, showNewKey)
	}
	return r.Show(text.T(r.Ctx, "new_key.created"), createdKeyPage(key, onlyAgent(r, key.APIKey)))
}

// onlyAgent is the agent that a key was made for, if there is just one. It is a convenience, so it cannot fail the
// page, which is the only one ever to show the key.
func onlyAgent(r *page.Request, key identity.APIKey) *agent.Agent {
	if len(key.AgentIDs) == 1 {
		if a, err := page.Invoke(r, agent.Get, op.ByID{ID: key.AgentIDs[0]}); err == nil {
			return &a
		}
	}
	return nil
}
