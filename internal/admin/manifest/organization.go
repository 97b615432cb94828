package manifest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"sluice/internal/admin/restclient"
	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/org/identity"
	"sluice/internal/servers/connection"
	"sluice/internal/servers/model"
)

// organization is what a key sees of one.
type organization struct {
	directory
	me          identity.Profile
	connections []*storedConnection
	agents      []*storedAgent
	// unnamed is the kind of something that had to be called unknown, because the key may not list it.
	unnamed kind
}

// storedConnection has its settings and sharing as the file would, but for its secrets.
type storedConnection struct {
	id, name, authType string
	headerNames        []any
	// sharing is nil for everyone.
	settings, sharing object
}

// storedAgent has its specs and sharing as the file would.
type storedAgent struct {
	id       string
	revision any
	// published and sharing may be nil.
	published, draft, sharing object
}

// name is the one that the agent is served under, if it is served.
func (a *storedAgent) name() string {
	return cmp.Or(as[string](a.published["name"]), as[string](a.draft["name"]))
}

func load(ctx context.Context, c *restclient.Client, withAgents bool) (o *organization, err error) {
	o = &organization{directory: directory{aConnection: nil}}
	if o.me, err = restclient.Do[identity.Profile](ctx, c, op.Spec(identity.GetMe), "", nil); err != nil {
		return nil, err
	}
	if o.can(op.MembersView) {
		if err := errors.Join(o.list(ctx, c, aMember, op.Spec(identity.ListMembers)), o.list(ctx, c, aGroup, op.Spec(identity.ListGroups))); err != nil {
			return nil, err
		}
	}
	if err := o.loadConnections(ctx, c); err != nil || !withAgents {
		return o, err
	}
	if err := o.list(ctx, c, aModel, op.Spec(model.List)); err != nil {
		return nil, err
	}
	for k, material := range materialKinds {
		if o.can(material.List.Needs[0]) {
			if err := o.list(ctx, c, k, op.Spec(material.List)); err != nil {
				return nil, err
			}
		}
	}
	return o, o.loadAgents(ctx, c)
}

func (o *organization) can(p op.Permission) bool { return slices.Contains(o.me.Permissions, p) }

func (o *organization) list(ctx context.Context, c *restclient.Client, k kind, list op.Spec) error {
	all, err := restclient.All[exact](ctx, c, list)
	o.directory[k] = op.Map(all, func(e exact) *named {
		return &named{id: as[string](e["id"]), name: cmp.Or(as[string](e["email"]), as[string](e["name"]))}
	})
	return err
}

func (o *organization) loadConnections(ctx context.Context, c *restclient.Client) error {
	all, err := restclient.All[exact](ctx, c, op.Spec(connection.List))
	if err != nil {
		return err
	}
	for _, e := range all {
		stored := &storedConnection{
			id: as[string](e["id"]), name: as[string](e["name"]), authType: as[string](e["auth_type"]),
			headerNames: as[[]any](e["header_names"]), settings: o.describe(connectionShape, object(e)),
		}
		if stored.sharing, err = o.sharingOf(ctx, c, op.Spec(connection.GetSharing), e); err != nil {
			return err
		}
		o.connections = append(o.connections, stored)
		o.directory[aConnection] = append(o.directory[aConnection], &named{stored.id, stored.name})
	}
	// The database's order depends on its locale.
	slices.SortFunc(o.connections, func(a, b *storedConnection) int { return strings.Compare(a.name, b.name) })
	return nil
}

func (o *organization) loadAgents(ctx context.Context, c *restclient.Client) error {
	all, err := restclient.All[exact](ctx, c, op.Spec(agent.List))
	if err != nil {
		return err
	}
	for _, e := range all {
		stored := &storedAgent{
			id: as[string](e["id"]), revision: e["draft_revision"], published: o.describe(specShape, e["published"]), draft: o.describe(specShape, e["draft"]),
		}
		if stored.sharing, err = o.sharingOf(ctx, c, op.Spec(agent.GetSharing), e); err != nil {
			return err
		}
		o.agents = append(o.agents, stored)
	}
	// Ids sort by age, and apply creates agents in the file's order, so those that share a name keep their places.
	slices.SortFunc(o.agents, func(a, b *storedAgent) int {
		return cmp.Or(strings.Compare(a.name(), b.name()), strings.Compare(a.id, b.id))
	})
	return nil
}

func (o *organization) sharingOf(ctx context.Context, c *restclient.Client, get op.Spec, of exact) (object, error) {
	if !as[bool](of["is_narrowed"]) {
		return nil, nil
	}
	audience, err := restclient.Do[exact](ctx, c, get, as[string](of["id"]), nil)
	return o.describe(sharingShape, object(audience)), err
}

// describe is part of a reply as the file would have it.
func (o *organization) describe(s *shape, value any) object {
	return as[object](s.tidy(s.rename(value, "", func(k kind, id, _ string) string {
		if k == aCondition {
			if !o.can(op.MembersView) && anID.MatchString(id) {
				o.unnamed = aGroup
			}
			return o.nameGroups(id)
		}
		if _, listed := o.directory[k]; !listed {
			o.unnamed = k
		}
		return o.nameOf(k, id)
	})))
}
