package console

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
)

func showNewKey(v *visit) error {
	if err := admit(v, identity.CreateAPIKey); err != nil {
		return err
	}
	agents, err := listAll(v, agent.List)
	if err != nil {
		return err
	}
	initial := url.Values{"scopes": {string(op.AgentsRun)}, "reach": {"all"}, "days": {"90"}}
	for _, a := range agents {
		if a.ID == parseID(v.http.QueryParam("agent")) {
			initial["name"], initial["reach"], initial["agent_ids"] = []string{a.Name}, []string{"some"}, []string{a.ID.String()}
			if slices.ContainsFunc(cmp.Or(a.Published, &a.Draft).MCPServers, func(b agent.Binding) bool { return b.CatalogKey != "" }) {
				initial.Add("scopes", string(op.AccountsUse))
			}
		}
	}
	title, action, scopes := text.T(v.ctx, "new_key.title"), "/api-keys/new", v.actor.Permissions
	if v.http.QueryParams().Has("member") {
		account, err := v.serviceAccount(parseID(v.http.QueryParam("member")))
		if err != nil {
			return err
		}
		title, action, scopes = text.T(v.ctx, "new_key.title_for", "Name", account.Name), newKeyForURL(account), account.Permissions()
	}
	return v.page(title, newKeyPage(v.form("/api-keys/new", initial), title, action, v.useful(scopes), agents))
}

func (v *visit) serviceAccount(id uuid.UUID) (identity.Member, error) {
	accounts, err := listAll(v, identity.ListServiceAccounts)
	if i := slices.IndexFunc(accounts, func(account identity.Member) bool { return account.ID == id }); i >= 0 {
		return accounts[i], nil
	}
	return identity.Member{}, cmp.Or[error](err, fault.Missing("service account"))
}

// useful are the permissions that let a key do something.
func (v *visit) useful(scopes []op.Permission) []op.Permission {
	return slices.DeleteFunc(slices.Clone(scopes), func(scope op.Permission) bool {
		return !identity.KeyMayHold(scope) || !slices.ContainsFunc(v.Pipeline.Endpoints, func(e *op.Endpoint) bool {
			return e.Access == op.AnyMember && slices.Contains(e.Needs, scope)
		})
	})
}

func createKey(v *visit) error {
	f := v.posted
	in := identity.CreateAPIKeyInput{
		Name:   f.Get("name"),
		Scopes: op.Map(f.Values["scopes"], func(scope string) op.Permission { return op.Permission(scope) }),
	}
	if f.Get("reach") != "all" {
		in.AgentIDs = op.Map(f.Values["agent_ids"], parseID)
	}
	if days := f.Number("days"); days != 0 {
		in.ExpiresAt = new(time.Now().AddDate(0, 0, int(days)))
	}
	var key identity.NewAPIKey
	var err error
	if member := v.http.QueryParam("member"); member == "" {
		key, err = invoke(v, identity.CreateAPIKey, in)
	} else {
		key, err = invoke(v, identity.CreateServiceAccountKey, identity.CreateServiceAccountKeyInput{ID: parseID(member), CreateAPIKeyInput: in})
	}
	if err != nil {
		return v.refused(err, showNewKey)
	}
	return v.page(text.T(v.ctx, "new_key.created"), createdKeyPage(key, v.onlyAgent(key.APIKey)))
}

// onlyAgent is the agent that a key was made for, if there is just one. It is a convenience, so it cannot fail the
// page, which is the only one ever to show the key.
func (v *visit) onlyAgent(key identity.APIKey) *agent.Agent {
	if len(key.AgentIDs) == 1 {
		if a, err := invoke(v, agent.Get, op.ByID{ID: key.AgentIDs[0]}); err == nil {
			return &a
		}
	}
	return nil
}
