package console

import (
	"context"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"sluice/api/console/text"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/org/identity"
)

const groupsURL = "/members/groups"

func groupURL(id uuid.UUID) string { return groupsURL + "/" + id.String() }

func groupSize(ctx context.Context, group identity.Group) string {
	return text.T(ctx, "groups.size", "Count", len(group.MemberIDs))
}

func showGroups(v *visit) error {
	pager := v.pager(groupsURL)
	list, err := invoke(v, identity.ListGroups, pager.page())
	if err != nil {
		return err
	}
	return v.page(text.T(v.ctx, "groups.title"), groupsPage(list.Items, pager.links(list.Total), identity.CreateGroup.Allows(v.actor)))
}

func showNewGroup(v *visit) error {
	if err := admit(v, identity.CreateGroup); err != nil {
		return err
	}
	members, err := listAll(v, identity.ListMembers)
	if err != nil {
		return err
	}
	title, action := text.T(v.ctx, "groups.new"), groupsURL+"/new"
	return v.page(title, groupPage(v.form(action, nil), title, action, members))
}

func createGroup(v *visit) error {
	in := identity.CreateGroupInput{Name: v.posted.Get("name"), MemberIDs: op.Map(v.posted.Values["member_ids"], parseID)}
	if _, err := invoke(v, identity.CreateGroup, in); err != nil {
		return v.refused(err, showNewGroup)
	}
	return v.done(groupsURL, "done.group_created")
}

func showGroup(v *visit) error {
	if err := admit(v, identity.SetGroupMembers); err != nil {
		return err
	}
	all, err := v.audience()
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all.groups, func(group identity.Group) bool { return group.ID == v.id() })
	if i < 0 {
		return fault.Missing("group")
	}
	group := all.groups[i]
	f := v.form(groupURL(group.ID), url.Values{"name": {group.Name}, "member_ids": idValues(group.MemberIDs)})
	return v.page(group.Name, templ.Join(groupPage(f, group.Name, groupURL(group.ID), all.members), deleteGroupCard(group)))
}

func saveGroup(v *visit) error {
	_, err := invoke(v, identity.RenameGroup, identity.RenameGroupInput{ID: v.id(), Name: v.posted.Get("name")})
	if err == nil {
		_, err = invoke(v, identity.SetGroupMembers, identity.SetGroupMembersInput{ID: v.id(), MemberIDs: op.Map(v.posted.Values["member_ids"], parseID)})
	}
	if err != nil {
		return v.refused(err, showGroup)
	}
	return v.done(groupsURL, "done.saved")
}

func deleteGroup(v *visit) error {
	if _, err := invoke(v, identity.DeleteGroup, op.ByID{ID: v.id()}); err != nil {
		return v.refused(err, showGroups)
	}
	return v.done(groupsURL, "done.group_deleted")
}
