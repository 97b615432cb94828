package console

import (
	"net/http"

	"sluice/internal/client/oauth"
	"sluice/internal/gateway/oauthserver"
	"sluice/internal/org/sso"
	"sluice/internal/servers/connection"
)

type route struct {
	methods []string
	path    string
	handle  handler
}

func get(path string, handle handler) route {
	return route{[]string{http.MethodGet, http.MethodHead}, path, handle}
}

func post(path string, handle handler) route { return route{[]string{http.MethodPost}, path, handle} }

var publicRoutes = []route{
	get("/sign-in", showSignIn),
	post("/sign-in", signIn),
	get(ssoPath, startSSO),
	get(sso.CallbackPath, finishSSO),
	get(ssoLinkPath, showSSOLink),
	post(ssoLinkPath, linkSSO),
	get("/setup", showSetup),
	post("/setup", setUp),
	get("/invitation", showInvitation),
	post("/invitation", acceptInvitation),
	get("/reset-password", showReset),
	post("/reset-password", resetPassword),
	get(oauth.CallbackPath, finishSignIn),
}

// memberRoutes need a sign-in. What a member may see or do there is for each operation to say.
var memberRoutes = []route{
	get("/", showHome),
	post("/sign-out", signOut),

	get("/approvals", showApprovals),
	post("/approvals", decideSeveral),
	get(unknownURL, showUnknown),
	get(allowancesURL, showAllowances),
	post(allowancesURL+"/:id/revoke", revokeAllowance),
	post("/approvals/:id/settle", settleCall),
	get("/approvals/:id/verdict", showVerdict),
	get("/approvals/:id", showApproval),
	post("/approvals/:id", decide),

	get("/chat", showNewChat),
	post("/chat", sendPrompt),
	get("/chat/:id", showChat),
	post("/chat/:id", sendPrompt),
	post("/chat/:id/delete", deleteChat),

	get(activityURL, showActivity),
	get(activityURL+"/:id", showTimeline),
	get("/runs", showRuns),
	get(spendURL, showSpend),
	post(spendURL, saveBudget),
	get("/runs/:id", showRun),
	get("/runs/:id/news", showNews),
	post("/runs/:id/cancel", cancelRun),
	post("/runs/:id/skip", skipAccount),
	post("/watches/:id/consent", consentToWatch),

	get("/credits", showCredits),
	post("/credits/grant", grantCredits),
	post("/credits/cap", capCredits),

	get("/models", showModels),
	get("/models/new", showNewModel),
	post("/models/new", createModel),
	get("/models/:id", showModel),
	post("/models/:id", saveModel),
	post("/models/:id/test", testModel),
	post("/models/:id/delete", deleteModel),

	get(startURL, showStart),
	post(startURL, publishFirstAgent),
	post(startURL+"/connect", inGuide(connectInPlace)),
	post(startURL+"/connect/finish", inGuide(finishInPlace)),

	get("/agents", showAgents),
	get("/agents/new", showNewAgent),
	post("/agents/new", createAgent),
	get(addToAgentURL, showAddToAgent),
	post(addToAgentURL, addToAgent),
	get("/agents/:id", showAgent),
	get("/agents/:id/draft", showDraft),
	post("/agents/:id/draft", saveDraft),
	get("/agents/:id/draft/:binding", showBindingGates),
	post("/agents/:id/draft/:binding", saveBindingGates),
	post("/agents/:id/bind", bindInDraft),
	post("/agents/:id/connect", inDraft(connectInPlace)),
	post("/agents/:id/connect/finish", inDraft(finishInPlace)),
	get("/agents/:id/publish", showPublish),
	post("/agents/:id/publish", publishDraft),
	get("/agents/:id/try", tryTool),
	post("/agents/:id/try", tryTool),
	get("/agents/:id/try/:call", showTriedCall),
	get("/agents/:id/versions", showVersions),
	get("/agents/:id/sharing", showAgentSharing),
	post("/agents/:id/sharing", shareAgent),
	get("/agents/:id/spend", showAgentSpend),
	post("/agents/:id/spend", saveAgentBudget),
	post("/agents/:id/rollback", rollBack),
	post("/agents/:id/delete", deleteAgent),

	get("/mcp-servers", showServers),
	get("/mcp-servers/you", showOwnAccounts),
	get("/mcp-servers/new", showConnect),
	post("/mcp-servers/new", connect),
	get(importURL, showImport),
	post(importURL, importServers),
	get("/mcp-servers/:id/sharing", showConnectionSharing),
	post("/mcp-servers/:id/sharing", shareConnection),
	get("/mcp-servers/:id/controls", showControls),
	post("/mcp-servers/:id/controls", saveControls),
	post("/mcp-servers/you/:id/main", makeMain),

	get("/mcp-servers/health", showHealth),
	get("/mcp-servers/:id/health", showConnectionHealth),

	get("/mcp-servers/catalog", showCatalog),
	get("/mcp-servers/upkeep", showUpkeep),
	post("/mcp-servers/upkeep/sync", syncRegistry),
	post("/mcp-servers/upkeep/check", checkCatalog),
	get("/mcp-servers/new-service", showNewService),
	post("/mcp-servers/new-service", addService),
	get("/mcp-servers/catalog/:key", showService),
	post("/mcp-servers/catalog/:key", saveService),
	post("/mcp-servers/catalog/:key/delete", deleteService),
	post("/mcp-servers/catalog/:key/client", saveClient),
	post("/mcp-servers/catalog/:key/client/delete", deleteClient),

	get("/notifications", showNotifications),
	post("/notifications/read", markRead),
	get("/notifications/settings", showPreferences),
	post("/notifications/settings", savePreferences),
	get("/notifications/webhooks", showWebhooks),
	get("/notifications/webhooks/new", showNewWebhook),
	post("/notifications/webhooks/new", createWebhook),
	get("/notifications/webhooks/:id", showWebhook),
	post("/notifications/webhooks/:id", saveWebhook),
	post("/notifications/webhooks/:id/test", testWebhook),
	post("/notifications/webhooks/:id/delete", deleteWebhook),

	get(oauthserver.ConsentPath, showConsent),
	post(oauthserver.ConsentPath, answerConsent),
	get(mcpClientsURL, showMCPClients),
	post(mcpClientsURL+"/:id/disconnect", disconnectMCPClient),

	get("/api-keys", showKeys),
	get("/api-keys/new", showNewKey),
	post("/api-keys/new", createKey),
	post("/api-keys/:id/revoke", revokeKey),

	get("/members", showMembers),
	get("/members/invite", showInvite),
	post("/members/invite", invite),
	post("/members/:id/role", changeRole),
	post("/members/:id/reset-link", issueResetLink),
	post("/members/:id/remove", removeMember),
	post("/members/invitations/:id/revoke", revokeInvitation),
	get("/members/new-service-account", showNewServiceAccount),
	post("/members/new-service-account", createServiceAccount),
	get("/members/groups", showGroups),
	get("/members/groups/new", showNewGroup),
	post("/members/groups/new", createGroup),
	get("/members/groups/:id", showGroup),
	post("/members/groups/:id", saveGroup),
	post("/members/groups/:id/delete", deleteGroup),

	get("/audit", showAudit),

	get("/account", showAccount),
	post(languageURL, saveLanguage),
	post("/account/profile", saveProfile),
	post("/account/password", changePassword),
	post("/account/organization", switchOrganization),
	post("/account/organization/name", renameOrganization),
}

// connectionRoutes are the pages about one connection, which are the same on both sides.
func connectionRoutes(side connection.Side) []route {
	one := sideURL(side) + "/:id"
	return []route{
		get(one, showConnection),
		post(one+"/test", testConnection),
		get(one+"/authorize", showAuthorize),
		post(one+"/authorize", authorize),
		get(one+"/tools", showAllowedTools),
		post(one+"/tools", saveAllowedTools),
		get(one+"/changes", showChanges),
		post(one+"/changes", saveOnToolChange),
		post(one+"/changes/accept", acceptChanges),
		get(one+"/calls", showConnectionCalls),
		get(one+"/settings", showConnectionSettings),
		post(one+"/settings", saveConnection),
		post(one+"/enable", enableConnection),
		post(one+"/disable", disableConnection),
		post(one+"/delete", deleteConnection),
	}
}
