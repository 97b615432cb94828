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

// LoadAudience lists the organization's members and groups.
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
	return identity.Audience{
		MemberIDs: op.Map(f.Values["member_ids"], page.ParseID),
		GroupIDs:  op.Map(f.Values["group_ids"], page.ParseID),
	}
}

// View is what Page draws.
type View struct {
	Audience
	form     *ui.Form
	action   string
	editable bool
}

// Load prepares the form for the thing in the path, whose present audience the read operation gives.
func Load(r *page.Request, read op.Operation[op.ByID, identity.Audience], editable bool) (View, error) {
	current, err := page.Invoke(r, read, op.ByID{ID: r.ID()})
	if err != nil {
		return View{}, err
	}
	audience, err := LoadAudience(r)
	if err != nil {
		return View{}, err
	}
	initial := url.Values{
		"sharing":    {"some"},
		"member_ids": ui.IDValues(current.MemberIDs),
		"group_ids":  ui.IDValues(current.GroupIDs),
	}
	if current.Everyone {
		initial.Set("sharing", "everyone")
	}
	action := r.Echo.Request().URL.Path
	return View{Audience: audience, form: r.Form(action, initial), action: action, editable: editable}, nil
}

// Save shares the thing in the path as the posted form says. On a refusal it calls showAgain.
func Save(r *page.Request, o op.Operation[identity.Sharing, identity.Audience], showAgain page.Handler) error {
	if _, err := page.Invoke(r, o, identity.Sharing{ID: r.ID(), Audience: ReadAudience(r.Posted)}); err != nil {
		return r.Refused(err, showAgain)
	}
	return r.Done(r.Echo.Request().URL.EscapedPath(), "done.saved")
}

// GroupSize says how many members a group has.
func GroupSize(ctx context.Context, group identity.Group) string {
	return text.T(ctx, "groups.size", "Count", len(group.MemberIDs))
}

// NameOf is a person's email address, or a service account's name.
func NameOf(member identity.Member) string { return cmp.Or(member.Email, member.Name) }
