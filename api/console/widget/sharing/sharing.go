package sharing

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

// Audience is everyone whom something can be shared with.
type Audience struct {
	Members []identity.Member
	Groups  []identity.Group
}

func LoadAudience(r *page.Request) (a Audience, err error) {
	if a.Members, err = page.ListAll(r, identity.ListMembers); err != nil {
		return a, err
	}
	a.Groups, err = page.ListAll(r, identity.ListGroups)
	return a, err
}

// People leaves out the service accounts, which decide nothing.
func (a Audience) People() Audience {
	a.Members = slices.DeleteFunc(slices.Clone(a.Members), func(m identity.Member) bool { return m.ServiceAccount })
	return a
}

// ReadAudience shares with everyone only when the form says so.
func ReadAudience(f *ui.Form) identity.Audience {
	if f.Has("sharing", "everyone") {
		return identity.Audience{Everyone: true}
	}
	return identity.Audience{MemberIDs: op.Map(f.Values["member_ids"], page.ParseID), GroupIDs: op.Map(f.Values["group_ids"], page.ParseID)}
}

type View struct {
	Audience
	form     *ui.Form
	action   string
	editable bool
}

// Load prepares the form for the audience of what the path names.
func Load(r *page.Request, read op.Operation[op.ByID, identity.Audience], editable bool) (view View, err error) {
	current, err := page.Invoke(r, read, op.ByID{ID: r.ID()})
	if err != nil {
		return view, err
	}
	initial := url.Values{"sharing": {"some"}, "member_ids": ui.IDValues(current.MemberIDs), "group_ids": ui.IDValues(current.GroupIDs)}
	if current.Everyone {
		initial.Set("sharing", "everyone")
	}
	view.action, view.editable = r.Echo.Request().URL.Path, editable
	view.form = r.Form(view.action, initial)
	view.Audience, err = LoadAudience(r)
	return view, err
}

func Save(r *page.Request, o op.Operation[identity.Sharing, identity.Audience], showAgain page.Handler) error {
	if _, err := page.Invoke(r, o, identity.Sharing{ID: r.ID(), Audience: ReadAudience(r.Posted)}); err != nil {
		return r.Refused(err, showAgain)
	}
	return r.Done(r.Echo.Request().URL.EscapedPath(), "done.saved")
}

func GroupSize(ctx context.Context, group identity.Group) string {
	return text.T(ctx, "groups.size", "Count", len(group.MemberIDs))
}

func NameOf(member identity.Member) string { return cmp.Or(member.Email, member.Name) }
