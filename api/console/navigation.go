package console

import (
	"slices"
	"strings"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/automation/routine"
	"sluice/internal/automation/run"
	"sluice/internal/gateway/agent"
	"sluice/internal/gateway/call"
	"sluice/internal/gateway/credit"
	"sluice/internal/knowledge"
	"sluice/internal/org/audit"
	"sluice/internal/org/identity"
	"sluice/internal/research"
	"sluice/internal/servers/connection"
)

// section is an entry of the navigation.
type section struct {
	ui.Link
	// group is the heading that it stands under. What people use every day comes first, under none.
	group   string
	icon    string
	allowed bool
	// count is how many things wait there.
	count int64
}

// sections lists those that the visitor may open.
func (v *visit) sections() []section {
	// An entry is also that of the pages under its other paths.
	entry := func(group, icon, label string, allowed bool, paths ...string) section {
		current := slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(v.http.Path()+"/", path+"/") })
		return section{Link: ui.Link{Label: label, URL: paths[0], Current: current}, group: group, icon: icon, allowed: allowed}
	}
	build, access, organization := text.T(v.ctx, "layout.build"), text.T(v.ctx, "layout.access"), text.T(v.ctx, "layout.organization")
	return slices.DeleteFunc([]section{
		entry("", "house", text.T(v.ctx, "home.title"), true, "/"),
		entry("", "inbox", text.T(v.ctx, "approvals.title"), call.ListApprovals.Allows(v.actor), "/approvals"),
		entry("", "bell", text.T(v.ctx, "notifications.title"), true, notificationsURL),
		entry("", "activity", text.T(v.ctx, "activity.title"), call.List.Allows(v.actor), activityURL, "/runs"),
		entry("", "message-square", text.T(v.ctx, "chat.title"), run.Start.Allows(v.actor), "/chat"),
		entry("", "folder", text.Of(v.ctx, "material_title", knowledge.Projects.Name), knowledge.ListProjects.Allows(v.actor), knowledge.Projects.Path),
		entry("", "telescope", text.T(v.ctx, "research.title"), research.ListJobs.Allows(v.actor), researchURL),

		entry(build, "bot", text.T(v.ctx, "agents.title"), agent.List.Allows(v.actor), "/agents"),
		entry(build, "plug", text.T(v.ctx, "connections.title"), connection.On(connection.Personal, connection.List).Allows(v.actor), "/mcp-servers"),
		entry(build, "library-big", text.T(v.ctx, "materials.title"), knowledge.Search.Allows(v.actor),
			knowledge.Bases.Path, knowledge.Skills.Path, knowledge.ContextFiles.Path, "/documents", "/skill-resources"),
		entry(build, "calendar-clock", text.Of(v.ctx, "routine_title", "routines"), routine.Routines.List.Allows(v.actor), routine.Routines.Path, routine.Watches.Path),
		entry(build, "cpu", text.T(v.ctx, "models.title"), agent.SaveDraft.Allows(v.actor), "/models"),

		entry(access, "monitor", text.T(v.ctx, "mcp_clients.title"), true, mcpClientsURL),
		entry(access, "key-round", text.T(v.ctx, "keys.title"), identity.CreateAPIKey.Allows(v.actor), "/api-keys"),

		entry(organization, "users", text.T(v.ctx, "members.title"), identity.ListMembers.Allows(v.actor), "/members"),
		entry(organization, "coins", text.T(v.ctx, "credits.title"), credit.Grant.Allows(v.actor), "/credits"),
		entry(organization, "scroll-text", text.T(v.ctx, "audit.title"), audit.ListEvents.Allows(v.actor), "/audit"),
	}, func(s section) bool { return !s.allowed })
}
