package app

import (
	"sluice/activities"
	"sluice/internal/admin/personaldata"
	"sluice/internal/admin/retention"
	"sluice/internal/automation/budget"
	"sluice/internal/automation/routine"
	"sluice/internal/automation/run"
	"sluice/internal/client/egress"
	"sluice/internal/client/mcp"
	"sluice/internal/client/oauth"
	"sluice/internal/core/op"
	"sluice/internal/core/vault"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/builtin"
	"sluice/internal/gateway/call"
	"sluice/internal/gateway/credit"
	"sluice/internal/gateway/oauthserver"
	"sluice/internal/gateway/optool"
	"sluice/internal/knowledge"
	"sluice/internal/org/audit"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
	"sluice/internal/research"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/catalog/check"
	"sluice/internal/servers/catalog/mirror"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/health"
	"sluice/internal/servers/mcpjson"
	"sluice/internal/servers/model"
	"sluice/internal/servers/signin"
	"sluice/internal/servers/token"
)

// features are what the API and the worker stand on.
type features struct {
	pipeline   *op.Pipeline
	activities *activities.Activities
	oauth      *oauth.Protocol
	people     *identity.Service
	clients    *oauthserver.Service
	agents     *agent.Service
	calls      *call.Service
	knowledge  *knowledge.Service
	builtins   *builtin.Table
	platform   *optool.Set
	research   *optool.Set
}

func (a *App) buildFeatures(secrets *vault.Vault, guard *egress.Guard, outbound egress.Config) (err error) {
	s, publicURL := a.settings, a.config.PublicURL.String()
	var mailer *notify.Mailer
	if s.SMTPURL != "" {
		if mailer, err = notify.NewMailer(s.SMTPURL, s.MailFrom, a.roots); err != nil {
			return err
		}
	}
	notices := notify.New(notify.Config{DB: a.db, Vault: secrets, Guard: guard, Mailer: mailer, PublicURL: publicURL, Log: a.log})
	servers := mcp.NewPool(guard.Client(egress.MCP), Version(), a.budgets.Replies)
	a.oauth = oauth.New(guard, a.config.PublicURL, Version())
	a.people = identity.New(a.db, publicURL)
	services := catalog.New(a.db, secrets, guard, a.oauth.RedirectURL())
	grants := token.New(a.db, secrets, a.oauth, a.log)
	connections := connection.New(connection.Config{
		DB: a.db, Vault: secrets, Guard: guard, Servers: servers, Grants: grants, Catalog: services,
		Notices: notices, PublicURL: publicURL, Log: a.log,
	})
	consents := signin.New(signin.Config{
		DB: a.db, Vault: secrets, Guard: guard, Protocol: a.oauth, Connections: connections, Grants: grants, Catalog: services,
	})
	a.pipeline = op.NewPipeline(a.db, op.Rates{Operations: s.APIRate, ToolCalls: s.CallRate}, a.log)
	a.platform = optool.New(a.pipeline, optool.Platform)
	a.research = optool.New(a.pipeline, research.Tools)
	a.agents = agent.New(a.db, connections, services, a.platform, publicURL)
	a.calls = call.New(call.Config{
		DB: a.db, Vault: secrets, Agents: a.agents, Connections: connections, Notices: notices,
		PublicURL: publicURL, ApprovalTTL: s.ApprovalTTL, Lasting: a.lasting, Budgets: a.budgets, Platform: a.platform, Log: a.log,
	})
	models := model.New(a.db, secrets, guard)
	a.knowledge = knowledge.New(a.db, a.agents, models, publicURL)
	a.builtins = builtin.New(builtin.Config{Pipeline: a.pipeline, Agents: a.agents, Calls: a.calls}, a.knowledge.Builtins())
	runs := run.New(run.Config{
		DB: a.db, Vault: secrets, Agents: a.agents, Calls: a.calls, Models: models, Notices: notices, PublicURL: publicURL, AccountPatience: s.ApprovalTTL,
		Builtins: a.builtins, Lasting: a.lasting,
	})
	routines := routine.New(routine.Config{
		DB: a.db, Vault: secrets, Agents: a.agents, Connections: connections, Runs: runs, Notices: notices, PublicURL: publicURL,
	})
	searches := research.New(research.Config{
		DB: a.db, Vault: secrets, Guard: guard, Agents: a.agents, Calls: a.calls, Notices: notices, PublicURL: publicURL, Version: Version(),
	})
	a.clients = oauthserver.New(oauthserver.Config{
		DB: a.db, Agents: a.agents, Client: guard.Client(egress.General), PublicURL: a.config.PublicURL,
		RefreshGrace: s.RefreshGrace, OmitIssuer: s.OmitIss, Log: a.log,
	})
	watch := health.New(a.db, connections, notices, a.log)
	registry := mirror.New(a.db, guard.Client(egress.General), a.config.RegistryOrigin, a.log)
	checks := check.New(a.db, servers, a.oauth)
	a.closers = append(a.closers, grants.Close, servers.Close, a.calls.Close, runs.Close)

	signOnConfig := a.config.SingleSignOn
	signOnConfig.DB, signOnConfig.People = a.db, a.people
	signOnConfig.PublicURL, signOnConfig.Log = publicURL, a.log
	singleSignOn, err := NewSingleSignOn(signOnConfig, outbound)
	if err != nil {
		return err
	}
	if !s.PasswordSignIn {
		a.people.SwitchPasswordsOff()
	}
	a.people.OnTidy(a.clients.Tidy)
	a.people.OnTidy(singleSignOn.Tidy)
	a.people.OnRemoval(connections.MemberLeaves)
	a.people.OnRemoval(a.agents.MemberLeaves)
	a.people.OnRemoval(a.knowledge.MemberLeaves)
	a.people.OnRemoval(routines.MemberLeaves)
	a.people.OnRemoval(searches.MemberLeaves)
	a.people.MailInvitations(notices)
	connections.OnAccountReady(runs.AccountReady)
	runs.OnRoutineEnd(routines.RunEnded)
	grants.OnRefusal(connections.AskForAuthorization)
	services.OnClientRemoval(connections.ClientEnds)

	a.activities = &activities.Activities{
		Calls: a.calls, Consents: consents, Grants: grants, People: a.people, Notices: notices, Health: watch, Registry: registry,
		Checks: checks, Runs: runs, Routines: routines, Knowledge: a.knowledge, Research: searches, Log: a.log,
		History: retention.New(a.db, retention.Days{Calls: s.KeepCallsDays, Conversations: s.KeepConversationsDays, Audit: s.KeepAuditDays, Research: s.KeepResearchDays}),
	}
	for _, feature := range []interface{ Register(*op.Pipeline) }{
		a.people, audit.New(a.db), services, connections, consents, a.agents, a.calls, notices, watch, registry, checks,
		a.clients, singleSignOn, models, runs, routines, searches, a.knowledge, credit.New(a.db), budget.New(a.db, a.agents),
		personaldata.New(a.people, connections, notices, a.clients, runs, searches, a.knowledge),
		mcpjson.Feature{},
	} {
		feature.Register(a.pipeline)
	}
	return nil
}
