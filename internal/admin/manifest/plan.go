package manifest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sluice/internal/admin/restclient"
	"sluice/internal/core/op"
)

// Options say how to apply a file.
type Options struct {
	// Getenv gives the value of a reference.
	Getenv func(name string) string
	// UpdateSecrets sends the secrets of connections that have them already. Sluice never shows a stored secret, so
	// nothing else can tell that a variable has a new value.
	UpdateSecrets bool
}

// Step creates or changes one connection or agent. Its words hold no secret.
type Step struct {
	Title   string
	Details []string
	run     func(context.Context) error
}

// Plan is what makes an organization match a file.
type Plan struct {
	Organization string
	Steps        []Step
	// Notes say what is left as it is, and after Apply what is left to do.
	Notes []string
	// Waiting names what the file asks for and only a signed-in person can do.
	Waiting []string

	Options
	file   *File
	client *restclient.Client
	stored *organization
	// keepsSecrets is set if a connection's secrets were left as they are stored.
	keepsSecrets bool
}

// NewPlan compares a file with the key's organization, and changes nothing. Its error has every mistake that it found.
func NewPlan(ctx context.Context, c *restclient.Client, f *File, options Options) (*Plan, error) {
	stored, err := load(ctx, c, len(f.agents) > 0)
	if err != nil {
		return nil, err
	}
	p := &Plan{Organization: stored.me.OrganizationName, Options: options, file: f, client: c, stored: stored}
	connections := p.readConnections()
	if err := p.compareURLs(ctx, connections); err != nil {
		return nil, err
	}
	if err := p.readServices(ctx, connections); err != nil {
		return nil, err
	}
	p.order(connections, p.readAgents())
	if p.keepsSecrets {
		p.Notes = append(p.Notes, "Stored secrets cannot be compared, and stay as they are. After rotating one, apply with --update-secrets.")
	}
	return p, f.err()
}

// order plans the connections, then the agents, and last what loosens a connection whose bindings those have changed.
func (p *Plan) order(connections []*wantedConnection, agents []*wantedAgent) {
	for _, c := range connections {
		c.waits = c.have != nil && p.awaitSharing("connection "+c.name, c.sharing, c.have.sharing)
	}
	for _, a := range agents {
		a.waits = a.have != nil && p.awaitSharing("agent "+a.name, a.sharing, a.have.sharing)
		// Its binding may count on a gate that the connection has yet to get.
		if i := slices.IndexFunc(connections, func(c *wantedConnection) bool { return c.waits && a.rebinds(c.name) }); i >= 0 {
			a.waits = true
			p.Notes = append(p.Notes, "The agent "+a.name+" waits for the connection "+connections[i].name+", since its binding to that changes.")
		}
	}
	var last []Step
	for _, c := range connections {
		if c.have == nil {
			p.createConnection(c)
		} else if !c.waits {
			last = append(last, p.changeConnection(c, slices.DeleteFunc(slices.Clone(agents), func(a *wantedAgent) bool { return !a.rebinds(c.name) }))...)
		}
	}
	for _, a := range agents {
		if !a.waits {
			p.planAgent(a)
		}
	}
	p.Steps = append(p.Steps, last...)
}

// Apply takes the steps in order, and stops at the first that fails. It returns how many were done.
func (p *Plan) Apply(ctx context.Context) (done int, err error) {
	for i, step := range p.Steps {
		if err := step.run(ctx); err != nil {
			return i, err
		}
	}
	return len(p.Steps), nil
}

// do runs an operation for what stands at a path of the file.
func (p *Plan) do(ctx context.Context, path string, o op.Spec, id string, body object) (exact, error) {
	reply, err := restclient.Do[exact](ctx, p.client, o, id, json.RawMessage(compact(body)))
	return reply, p.file.refused(path, err)
}

// needs keeps a key that would be refused halfway from beginning.
func (p *Plan) needs(path string, permission op.Permission) {
	if !p.stored.can(permission) {
		p.file.wrong(path, "This change needs a key with the scope %s.", permission)
	}
}

// wanted is part of the file as an export would spell it.
func (p *Plan) wanted(s *shape, value any, path string) object {
	return as[object](s.tidy(s.rename(value, path, func(k kind, name, path string) string {
		if k == aCondition {
			condition, problems := p.stored.identifyGroups(name)
			for _, problem := range problems {
				p.file.wrong(path, "%s", problem)
			}
			return p.stored.nameGroups(condition)
		}
		found, problem := p.stored.find(k, name)
		if found == nil {
			p.file.wrong(path, "%s", problem)
			return name
		}
		return found.name
	})))
}

// narrow adds the file's sharing to the body that creates something, which is the only time that a key can set it.
func (p *Plan) narrow(body, sharing object) {
	if sharing != nil {
		audience := p.stored.withIDs(sharingShape, sharing)
		audience["everyone"], body["sharing"] = false, audience
	}
}

// awaitSharing reports whether the file asks for other sharing than there is. A file that says nothing leaves it alone.
// What waits must not be changed, since whatever it was given would be open to people whom the file keeps out.
func (p *Plan) awaitSharing(what string, want, have object) bool {
	if want == nil || same(want, have) {
		return false
	}
	who := op.Map(slices.Concat(as[[]any](want["member_ids"]), as[[]any](want["group_ids"])), as[string])
	if len(who) == 0 {
		who = []string{"nobody"}
	}
	p.Waiting = append(p.Waiting, fmt.Sprintf("Share the %s with only %s, on its page in the console. Until then, apply leaves it as it is.", what, strings.Join(who, ", ")))
	return true
}
