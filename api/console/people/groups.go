package people

import (
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/page"
	"sluice/api/console/text"
	"sluice/api/console/ui"
	"sluice/api/console/widget/sharing"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

const groupsURL = "/members/groups"

func groupURL(id uuid.UUID) string { return groupsURL + "/" + id.String() }

func showGroups(v *page.Request) error {
	pager := v.Pager(groupsURL)
	list, err := page.Invoke(v, identity.ListGroups, pager.Page())
	if err != nil {
		return err
	}
	return v.Show(text.T(v.Ctx, "groups.title"), groupsPage(list.Items, pager.Links(list.Total), identity.CreateGroup.Allows(v.Actor)))
}

func showNewGroup(v *page.Request) error {
	if err := page.Admit(v, identity.CreateGroup); err != nil {
		return err
	}
	members, err := page.ListAll(v, identity.ListMembers)
	if err != nil {
		return err
	}
	title, action := text.T(v.Ctx, "groups.new"), groupsURL+"/new"
	return v.Show(title, groupPage(v.Form(action, nil), title, action, members))
}

func createGroup(v *page.Request) error {
	in := identity.CreateGroupInput{Name: v.Posted.Get("name"), MemberIDs: op.Map(v.Posted.Values["member_ids"], page.ParseID)}
	if _, err := page.Invoke(v, identity.CreateGroup, in); err != nil {
		return v.Refused(err, showNewGroup)
	}
	return v.Done(groupsURL, "done.group_created")
}

func showGroup(v *page.Request) error {
	if err := page.Admit(v, identity.SetGroupMembers); err != nil {
		return err
	}
	all, err := sharing.LoadAudience(v)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all.Groups, func(group identity.Group) bool { return group.ID == v.ID() })
	if i < 0 {
		return fault.Missing("group")
	}
	group := all.Groups[i]
	f := v.Form(groupURL(group.ID), url.Values{"name": {group.Name}, "member_ids": ui.IDValues(group.MemberIDs)})
	return v.Show(group.Name, templ.Join(groupPage(f, group.Name, groupURL(group.ID), all.Members), deleteGroupCard(group)))
}

func saveGroup(v *page.Request) error {
	_, err := page.Invoke(v, identity.RenameGroup, identity.RenameGroupInput{ID: v.ID(), Name: v.Posted.Get("name")})
	if err == nil {
		_, err = page.Invoke(v, identity.SetGroupMembers, identity.SetGroupMembersInput{ID: v.ID(), MemberIDs: op.Map(v.Posted.Values["member_ids"], page.ParseID)})
	}
	if err != nil {
		return v.Refused(err, showGroup)
	}
	return v.Done(groupsURL, "done.saved")
}

func deleteGroup(v *page.Request) error {
	if _, err := page.Invoke(v, identity.DeleteGroup, op.ByID{ID: v.ID()}); err != nil {
		return v.Refused(err, showGroups)
	}
	return v.Done(groupsURL, "done.group_deleted")
}
