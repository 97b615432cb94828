package console

import "net/http"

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
	get("/setup", showSetup),
	post("/setup", setUp),
	get("/invitation", showInvitation),
	post("/invitation", acceptInvitation),
	get("/reset-password", showReset),
	post("/reset-password", resetPassword),
}

// memberRoutes need a sign-in. What a member may see or do there is for each operation to say.
var memberRoutes = []route{
	get("/", goHome),
	post("/sign-out", signOut),

	get("/approvals", showApprovals),
	get("/approvals/:id", showApproval),
	post("/approvals/:id", decide),

	get("/agents", showAgents),
	get("/agents/new", showNewAgent),
	post("/agents/new", createAgent),
	get("/agents/:id", showAgent),
	get("/agents/:id/draft", showDraft),
	post("/agents/:id/draft", saveDraft),
	get("/agents/:id/versions", showVersions),
	post("/agents/:id/rollback", rollBack),
	post("/agents/:id/delete", deleteAgent),

	get("/mcp-servers", showConnections),
	get("/mcp-servers/new", showConnect),
	post("/mcp-servers/new", connect),
	get("/mcp-servers/:id", showConnection),
	post("/mcp-servers/:id/test", testConnection),
	get("/mcp-servers/:id/tools", showAllowedTools),
	post("/mcp-servers/:id/tools", saveAllowedTools),
	get("/mcp-servers/:id/calls", showConnectionCalls),
	get("/mcp-servers/:id/settings", showConnectionSettings),
	post("/mcp-servers/:id/settings", saveConnection),
	post("/mcp-servers/:id/enable", enableConnection),
	post("/mcp-servers/:id/disable", disableConnection),
	post("/mcp-servers/:id/delete", deleteConnection),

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

	get("/audit", showAudit),

	get("/account", showAccount),
	post("/account/password", changePassword),
	post("/account/organization", switchOrganization),
	post("/account/organization/name", renameOrganization),
}
