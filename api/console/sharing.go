package console

import (
	"net/url"
	"slices"

	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
)

// audience is everyone whom something can be shared with.
type audience struct {
	members []identity.Member
	groups  []identity.Group
}

func (v *visit) audience() (a audience, err error) {
	if a.members, err = listAll(v, identity.ListMembers); err != nil {
		return a, err
	}
	a.groups, err = listAll(v, identity.ListGroups)
	return a, err
}

// people leaves out the service accounts, which decide nothing.
func (a audience) people() audience {
	a.members = slices.DeleteFunc(slices.Clone(a.members), func(m identity.Member) bool { return m.ServiceAccount })
	return a
}

func idValues(ids []uuid.UUID) []string { return op.Map(ids, uuid.UUID.String) }

// readAudience shares with everyone only when the form says so.
func readAudience(f *ui.Form) identity.Audience {
	if f.Has("sharing", "everyone") {
		return identity.Audience{Everyone: true}
	}
	return identity.Audience{MemberIDs: op.Map(f.Values["member_ids"], parseID), GroupIDs: op.Map(f.Values["group_ids"], parseID)}
}

type sharingView struct {
	audience
	form     *ui.Form
	action   string
	editable bool
}

// sharing prepares the form for the audience of what the path names.
func (v *visit) sharing(read op.Operation[op.ByID, identity.Audience], editable bool) (view sharingView, err error) {
	current, err := invoke(v, read, op.ByID{ID: v.id()})
	if err != nil {
		return view, err
	}
	initial := url.Values{"sharing": {"some"}, "member_ids": idValues(current.MemberIDs), "group_ids": idValues(current.GroupIDs)}
	if current.Everyone {
		initial.Set("sharing", "everyone")
	}
	view.action, view.editable = v.http.Request().URL.Path, editable
	view.form = v.form(view.action, initial)
	view.audience, err = v.audience()
	return view, err
}

func (v *visit) share(o op.Operation[identity.Sharing, identity.Audience], showAgain handler) error {
	if _, err := invoke(v, o, identity.Sharing{ID: v.id(), Audience: readAudience(v.posted)}); err != nil {
		return v.refused(err, showAgain)
	}
	return v.done(v.http.Request().URL.EscapedPath(), "done.saved")
}

func showConnectionSharing(v *visit) error {
	c, err := v.connection()
	if err != nil {
		return err
	}
	view, err := v.sharing(connection.GetSharing, identity.MayShare(v.actor, c.CreatedBy))
	if err != nil {
		return err
	}
	return v.connectionTab(c, "/sharing", sharingPage(view, text.T(v.ctx, "sharing.connection_lead")))
}

func shareConnection(v *visit) error { return v.share(connection.Share, showConnectionSharing) }

func showAgentSharing(v *visit) error {
	a, err := v.agent()
	if err != nil {
		return err
	}
	view, err := v.sharing(agent.GetSharing, agent.Share.Allows(v.actor) && identity.MayShare(v.actor, a.CreatedBy))
	if err != nil {
		return err
	}
	return v.agentTab(a, "/sharing", sharingPage(view, text.T(v.ctx, "sharing.agent_lead")))
}

func shareAgent(v *visit) error { return v.share(agent.Share, showAgentSharing) }
