package manifest

import (
	"context"
	"slices"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/gateway/agent"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// wantedAgent is one of the file's.
type wantedAgent struct {
	path, name string
	// Each of these is nil if the file leaves it alone.
	published, draft, sharing object
	draftPath                 string
	have                      *storedAgent
	waits                     bool
}

func (p *Plan) readAgents() []*wantedAgent {
	wanted, byName := make([]*wantedAgent, len(p.file.agents)), map[string][]*wantedAgent{}
	for i, entry := range p.file.agents {
		wanted[i] = p.readAgent(entry, item("agents", i))
		byName[wanted[i].name] = append(byName[wanted[i].name], wanted[i])
	}
	for name, namesakes := range byName {
		p.match(namesakes, slices.DeleteFunc(slices.Clone(p.stored.agents), func(a *storedAgent) bool { return a.name() != name }))
	}
	return wanted
}

func (p *Plan) readAgent(entry object, path string) *wantedAgent {
	spec := p.readSpec(entry, path)
	w := &wantedAgent{
		path: path, name: as[string](spec["name"]), published: spec, draftPath: within(path, "draft"),
		sharing: p.wanted(sharingShape, entry["sharing"], within(path, "sharing")),
	}
	if draft := as[object](entry["draft"]); draft != nil {
		w.draft = p.readSpec(draft, w.draftPath)
	}
	if entry["publish"] == false {
		if w.draft != nil {
			p.file.wrong(w.draftPath, "With publish: false, the agent's own fields are its draft. Remove one of the two.")
		}
		w.published, w.draft, w.draftPath = nil, spec, path
	}
	return w
}

// readSpec cleans what Sluice would, or the file would never match what is stored.
func (p *Plan) readSpec(spec object, path string) object {
	if spec["name"] = strings.TrimSpace(as[string](spec["name"])); spec["name"] == "" {
		p.file.wrong(within(path, "name"), "Give the agent a name.")
	}
	for i, binding := range op.Map(as[[]any](spec["mcp_servers"]), as[object]) {
		side := connection.Side(as[string](binding["account"]))
		binding["catalog_key"] = catalog.CleanKey(as[string](binding["catalog_key"]))
		if (side == connection.Shared) != (binding["connection_id"] != nil) || (side == connection.Personal) != (binding["catalog_key"] != "") {
			p.file.wrong(item(within(path, "mcp_servers"), i), "The account organization takes a connection, personal a catalog_key, and platform neither.")
		}
		if side == connection.Platform {
			if binding["resources"], binding["prompts"] = false, false; binding["approval"] == string(agent.HoldNone) {
				binding["approval"] = string(agent.HoldWrites)
			}
		}
	}
	return p.wanted(specShape, spec, path)
}

// match pairs the file's agents of one name with the organization's: first those that are alike, so that reordering the
// file moves no spec to another endpoint, and then the rest by age.
func (p *Plan) match(wanted []*wantedAgent, stored []*storedAgent) {
	tests := []func(*wantedAgent, *storedAgent) bool{
		func(w *wantedAgent, a *storedAgent) bool {
			return w.isLike(a) && (w.sharing == nil || same(w.sharing, a.sharing))
		},
		(*wantedAgent).isLike,
		func(w *wantedAgent, a *storedAgent) bool { return w.published != nil && same(w.published, a.published) },
		func(*wantedAgent, *storedAgent) bool { return true },
	}
	ambiguous := len(stored) > len(wanted)
	for round, fits := range tests {
		for _, w := range wanted {
			i := slices.IndexFunc(stored, func(a *storedAgent) bool { return fits(w, a) })
			if w.have != nil || i < 0 {
				continue
			}
			if ambiguous && round == len(tests)-1 {
				p.file.wrong(within(w.path, "name"), "More agents have this name than the file lists, so it is not clear which to change. List them all, or rename one in the console.")
			}
			w.have = stored[i]
			stored = slices.Delete(stored, i, i+1)
		}
	}
}

func (w *wantedAgent) isLike(a *storedAgent) bool {
	if w.draft == nil {
		return same(w.published, a.published) && same(w.published, a.draft)
	}
	return same(w.published, a.published) && same(w.draft, a.draft)
}

// move is one request about an agent: it saves a spec as the draft, or it publishes the draft.
type move struct {
	path string
	spec object
}

func (p *Plan) planAgent(w *wantedAgent) {
	have, step := w.have, Step{Title: "~ agent " + w.name}
	if have == nil {
		have, step.Title = &storedAgent{}, "+ agent "+w.name
	}
	var moves []move
	draft := have.draft
	save := func(path string, spec object) {
		if !same(draft, spec) {
			moves, draft = append(moves, move{path, spec}), spec
		}
	}
	if w.published != nil && !same(w.published, have.published) {
		step.Details = append(step.Details, "is published")
		if have.published != nil {
			step.Details = append([]string{"gets a new version"}, specShape.differences("", have.published, w.published)...)
		}
		if w.have != nil && w.draft == nil && !same(draft, have.published) && !same(draft, w.published) {
			step.Details = append(step.Details, "loses the unpublished changes in its draft")
		}
		for i, binding := range as[[]any](w.published["mcp_servers"]) {
			p.checkRules(as[object](binding), item(within(w.path, "mcp_servers"), i))
		}
		save(w.path, w.published)
		moves = append(moves, move{path: w.path})
		p.needs(w.path, op.AgentsPublish)
	}
	if w.draft != nil {
		if save(w.draftPath, w.draft); w.have == nil {
			step.Details = append(step.Details, "has a draft that is not published")
		} else {
			step.Details = append(step.Details, specShape.differences("draft", have.draft, w.draft)...)
		}
	}
	if slices.ContainsFunc(moves, func(m move) bool { return m.spec != nil }) {
		p.needs(w.path, op.AgentsEdit)
	}
	if len(moves) > 0 {
		step.run = func(ctx context.Context) error { return p.moveAgent(ctx, have, w.sharing, moves) }
		p.Steps = append(p.Steps, step)
	}
}

// moveAgent sends each revision back, so that it neither overwrites nor publishes what someone saves meanwhile.
func (p *Plan) moveAgent(ctx context.Context, have *storedAgent, sharing object, moves []move) error {
	id, revision := have.id, have.revision
	for _, m := range moves {
		operation, body := op.Spec(agent.Publish), object{"revision": revision}
		if id == "" {
			operation, body = op.Spec(agent.Create), object{}
			p.narrow(body, sharing)
		} else if m.spec != nil {
			operation = op.Spec(agent.SaveDraft)
		}
		if m.spec != nil {
			body["spec"] = p.stored.withIDs(specShape, m.spec)
		}
		reply, err := p.do(ctx, m.path, operation, id, body)
		if err != nil {
			return err
		}
		id, revision = as[string](reply["id"]), reply["draft_revision"]
		p.noteUnknownTools("agent "+as[string](reply["name"]), reply)
	}
	return nil
}
