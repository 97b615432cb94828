package apptest

// Agent is an agent.
type Agent struct {
	ID, Slug, Name string
	MCPURL         string `json:"mcp_url"`
}

// Bind is the binding of one of the organization's connections, with an approval policy.
func Bind(to Connection, policy string, more ...Object) Object {
	return Merge(Object{"account": "organization", "connection_id": to.ID, "approval": policy}, more...)
}

// BindPersonal is the binding of each person's own account on a service.
func BindPersonal(service, policy string, more ...Object) Object {
	return Merge(Object{"account": "personal", "catalog_key": service, "approval": policy}, more...)
}

// PlatformBinding binds Sluice's own tools.
var PlatformBinding = Object{"account": "platform", "approval": "none"}

// ResourcesAndPrompts are the fields of a binding that also serves resources and prompts.
var ResourcesAndPrompts = Object{"resources": true, "prompts": true}

// Spec is the spec of an agent named Support.
func Spec(bindings ...Object) Object {
	return Object{"name": "Support", "mcp_servers": append([]Object{}, bindings...)}
}

// Draft creates an agent that is not published.
func (c *Client) Draft(spec Object) Agent {
	c.T.Helper()
	return As[Agent](c.Post("/agents", Object{"spec": spec}), 201)
}

// Publish creates and publishes an agent named Support.
func (c *Client) Publish(bindings ...Object) Agent {
	c.T.Helper()
	return c.PublishSpec(Spec(bindings...))
}

// PublishSpec creates an agent from a spec, and publishes it.
func (c *Client) PublishSpec(spec Object) Agent {
	c.T.Helper()
	a := c.Draft(spec)
	c.Post("/agents/"+a.ID+"/publish", Object{}).Want(200)
	return a
}

// Republish saves a draft, and returns the reply to publishing it.
func (c *Client) Republish(a Agent, spec Object) Reply {
	c.T.Helper()
	c.Put("/agents/"+a.ID+"/draft", Object{"spec": spec}).Want(200)
	return c.Post("/agents/"+a.ID+"/publish", Object{})
}

// Approvers is the field of a binding or a connection that says who approves.
func Approvers(fields Object) Object { return Object{"approvers": fields} }

// MemberIDs is the field that names people, for Approvers.
func MemberIDs(people ...*Client) Object {
	var ids []string
	for _, person := range people {
		ids = append(ids, person.ID)
	}
	return Object{"member_ids": ids}
}

// Rule is a rule with a CEL condition and an action.
func Rule(condition, then string) Object { return Object{"when": condition, "then": then} }

// Rules is the field of a binding or a connection that holds its rules.
func Rules(rules ...Object) Object { return Object{"rules": append([]Object{}, rules...)} }

// UnknownTools is the part of a reply that points out tool names that fit no tool.
type UnknownTools struct {
	Names []struct{ Field, Name string } `json:"unknown_tools"`
}

// UnknownToolsIn lists the UnknownTools of a reply, each as "field name".
func UnknownToolsIn(r Reply) (places []string) {
	r.T.Helper()
	for _, tool := range As[UnknownTools](r, 200).Names {
		places = append(places, tool.Field+" "+tool.Name)
	}
	return places
}
