package manifest

import (
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"sluice/internal/admin/restclient"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// wantedConnection is a connection as the file describes it, with its references to variables filled in.
type wantedConnection struct {
	path     string
	name     string
	settings object
	// sharing is nil if the file says nothing of it.
	sharing object
	// secrets holds auth_token and headers, each only if the file gives it.
	secrets object
	// variables lists, by field, the environment variables that the field was filled from.
	variables map[string][]string
	// service is the connection's entry in the catalog, if that was needed and there is one.
	service catalog.Detail
	// stored is the organization's connection of this name, or nil for a new connection.
	stored *storedConnection
	// directoryEntry lets agents name a new connection before it has an id.
	directoryEntry *namedID
	// blocked is set if the connection must stay unchanged until a person has changed its sharing.
	blocked bool
}

func (p *Plan) readConnections() []*wantedConnection {
	var wanted []*wantedConnection
	for i, entry := range p.file.connections {
		w := p.readConnection(entry, itemPath("connections", i))
		if slices.ContainsFunc(wanted, func(earlier *wantedConnection) bool { return earlier.name == w.name }) {
			p.file.addError(fieldPath(w.path, "name"), "The file has another connection of this name.")
			continue
		}
		wanted = append(wanted, w)
		p.matchConnection(w)
	}
	// Only the first account on a service may go without a label, so connections without one are created first.
	slices.SortStableFunc(wanted, func(a, b *wantedConnection) int { return a.labelRank() - b.labelRank() })
	return wanted
}

// labelRank is 0 for a connection without a label, and 1 for a connection with one.
func (w *wantedConnection) labelRank() int {
	if as[string](w.settings["label"]) == "" {
		return 0
	}
	return 1
}

// matchConnection finds the stored connection of the same name. If the file gives no URL, the stored URL is kept.
func (p *Plan) matchConnection(w *wantedConnection) {
	at := slices.IndexFunc(p.stored.connections, func(c *storedConnection) bool { return c.name == w.name })
	if at < 0 {
		w.directoryEntry = &namedID{name: w.name}
		p.stored.directory[connectionKind] = append(p.stored.directory[connectionKind], w.directoryEntry)
		return
	}
	w.stored = p.stored.connections[at]
	if w.settings["url"] != nil {
		return
	}
	catalogKey := w.settings["catalog_key"]
	if catalogKey != nil && catalogKey != w.stored.settings["catalog_key"] {
		p.file.addError(fieldPath(w.path, "catalog_key"),
			"The connection would stay at %s, and send this service's secrets there. Give its url too, or another name.",
			hostOf(w.stored.settings["url"]))
	}
	w.settings["url"] = w.stored.settings["url"]
}

// readServices asks the catalog for what the file does not say: where a secret goes, and which headers come by default.
func (p *Plan) readServices(ctx context.Context, connections []*wantedConnection) error {
	for _, w := range connections {
		catalogKey := as[string](w.settings["catalog_key"])
		needsHost := w.settings["url"] == nil && len(w.secrets) > 0
		needsDefaultHeaders := w.stored != nil && w.secrets["headers"] != nil
		if catalogKey == "" || (!needsHost && !needsDefaultHeaders) {
			continue
		}
		service, err := restclient.Do[catalog.Detail](ctx, p.client, op.Spec(catalog.GetEntry), catalogKey, nil)
		if err != nil && !fault.Is(err, fault.NotFound) {
			return err
		}
		w.service = service
	}
	return nil
}

// readConnection cleans a connection in the way that Sluice does when it saves one. Otherwise the file would never match
// what is stored.
func (p *Plan) readConnection(entry object, path string) *wantedConnection {
	w := &wantedConnection{path: path, name: op.TrimPasted(as[string](entry["name"])), secrets: object{}}
	w.variables = p.file.resolve(entry, path, p.Getenv)
	for _, field := range []string{"auth_token", "headers"} {
		if entry[field] != nil {
			w.secrets[field] = entry[field]
			delete(entry, field)
		}
	}

	entry["name"] = w.name
	entry["label"] = strings.TrimSpace(as[string](entry["label"]))
	entry["catalog_key"] = catalog.CleanKey(as[string](entry["catalog_key"]))
	if oauth := as[object](entry["oauth"]); oauth != nil {
		oauth["scopes"] = splitScopes(as[[]any](oauth["scopes"]))
	}
	for _, field := range []string{"read_only_overrides", "prices"} {
		entry[field] = p.cleanByTool(as[object](entry[field]), fieldPath(path, field))
	}
	entry["idempotency_arguments"] = p.cleanKeyArguments(
		as[object](entry["idempotency_arguments"]), fieldPath(path, "idempotency_arguments"))

	w.settings = p.normalize(connectionShape, entry, path)
	p.checkRules(w.settings, path)
	w.sharing = as[object](w.settings["sharing"])
	delete(w.settings, "sharing")

	hasAddress := w.settings["url"] != nil || w.settings["catalog_key"] != nil || w.variables["url"] != nil
	if !hasAddress {
		p.file.addError(path, "Give the connection a url, or a catalog_key.")
	}
	return w
}

// splitScopes gives each scope an item of its own, where an item lists several.
func splitScopes(items []any) []any {
	joined := strings.Join(op.Map(items, as[string]), " ")
	scopes := strings.Fields(strings.ReplaceAll(joined, ", ", " "))
	return op.Map(scopes, func(scope string) any { return scope })
}

// cleanByTool trims the names in a setting that has a value for each tool, and drops prices of zero.
func (p *Plan) cleanByTool(byTool object, path string) object {
	cleaned := object{}
	for tool, value := range byTool {
		if value != json.Number("0") {
			cleaned[strings.TrimSpace(tool)] = value
		}
		if strings.HasPrefix(compactJSON(value), "-") {
			p.file.addError(fieldPath(path, tool), "A price is 0 or more.")
		}
	}
	return cleaned
}

// cleanKeyArguments trims the names of the tools and of their idempotency arguments.
func (p *Plan) cleanKeyArguments(byTool object, path string) object {
	cleaned := object{}
	for tool, value := range byTool {
		argument := strings.TrimSpace(as[string](value))
		if argument == "" {
			p.file.addError(fieldPath(path, tool), "Name the argument in which the tool takes an idempotency key.")
		}
		cleaned[strings.TrimSpace(tool)] = argument
	}
	return cleaned
}

func (p *Plan) planNewConnection(w *wantedConnection) {
	step := Step{Title: "+ connection " + w.name + " at " + w.host()}
	for _, field := range []string{"url", "auth_token", "headers"} {
		if w.variables[field] != nil {
			step.Details = append(step.Details, w.describeSecret(field))
		}
	}
	p.requireControlPermission(w.path, w.settings)
	step.run = func(ctx context.Context) error {
		body := p.stored.withIDs(connectionShape, w.settings)
		maps.Copy(body, w.secrets)
		p.addSharing(body, w.sharing)
		created, err := p.call(ctx, w.path, op.Spec(connection.Create), "", body)
		w.directoryEntry.id = as[string](created["id"])
		p.noteCheck(created)
		return err
	}
	p.Steps = append(p.Steps, step)
}

// planChangedConnection adds the step that comes before the agents. It returns the step, if any, that must come after the
// agents whose bindings to the connection change.
func (p *Plan) planChangedConnection(w *wantedConnection, rebinding []*wantedAgent) (afterAgents []Step) {
	interim := p.interimSettings(w, rebinding)
	p.Steps = append(p.Steps, p.planUpdate(w, "", w.stored.settings, interim, p.secretsToSend(w))...)

	blocked := slices.IndexFunc(rebinding, func(a *wantedAgent) bool { return a.blocked })
	if blocked >= 0 && !sameJSON(interim, w.settings) {
		p.Notes = append(p.Notes, "What may loosen the connection "+w.name+" waits for the agent "+
			rebinding[blocked].name+", whose binding to it changes.")
		return nil
	}
	return p.planUpdate(w, ", once its agents are published", interim, w.settings, nil)
}

// planUpdate returns the step that takes a connection from some settings to others, or no step if nothing changes.
func (p *Plan) planUpdate(w *wantedConnection, titleSuffix string, from, to, secrets object) []Step {
	step := Step{Title: "~ connection " + w.name + titleSuffix}
	change := object{}
	for _, f := range connectionShape.fields {
		switch {
		case sameJSON(from[f.name], to[f.name]):
			continue
		case f.name == "url":
			// Only the hosts are shown, since the rest of a URL may hold a key.
			step.Details = append(step.Details, "url: from one at "+hostOf(from["url"])+" to one at "+w.host()+
				", which drops its stored secrets and any sign-in")
			if w.variables["url"] != nil {
				step.Details = append(step.Details, w.describeSecret("url"))
			}
		default:
			step.Details = append(step.Details, f.differences(f.key, from[f.name], to[f.name])...)
		}
		change[f.name] = to[f.name]
	}
	for _, field := range slices.Sorted(maps.Keys(secrets)) {
		step.Details = append(step.Details, w.describeSecret(field))
	}
	if len(change)+len(secrets) == 0 {
		return nil
	}
	p.requireControlPermission(w.path, change)
	step.run = func(ctx context.Context) error {
		body := p.stored.withIDs(connectionShape, change)
		for _, f := range connectionShape.fields {
			if value, changes := change[f.name]; changes && value == nil {
				body[f.name] = f.defaultValue()
			}
		}
		maps.Copy(body, secrets)
		changed, err := p.call(ctx, w.path, op.Spec(connection.Update), w.stored.id, body)
		p.noteCheck(changed)
		return err
	}
	return []Step{step}
}

// requireControlPermission checks the API key's scopes if any of the fields is one that only an administrator may set.
func (p *Plan) requireControlPermission(path string, fields object) {
	for _, f := range controlsShape.fields {
		if _, sets := fields[f.name]; sets {
			p.requirePermission(fieldPath(path, f.name), op.ConnectionsManage)
			return
		}
	}
}

func (w *wantedConnection) host() string {
	switch {
	case w.settings["url"] != nil:
		return hostOf(w.settings["url"])
	case w.service.DefaultURL != "":
		return hostOf(w.service.DefaultURL)
	}
	return "the catalog's address for " + as[string](w.settings["catalog_key"])
}

func hostOf(address any) string {
	if parsed, err := url.Parse(as[string](address)); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	return "an address that cannot be read"
}

// noteCheck adds notes on what Sluice found when it checked a connection that was just saved.
func (p *Plan) noteCheck(saved apiObject) {
	name := as[string](saved["name"])
	p.noteUnknownTools("connection "+name, saved)

	failure := as[string](saved["last_error"])
	if failure == "" || !as[bool](saved["is_enabled"]) {
		return
	}
	canSignIn := saved["auth_type"] == string(connection.AuthNone) || saved["auth_type"] == string(connection.AuthOAuth)
	if canSignIn && saved["last_status"] == string(connection.StatusNeedsAuthorization) {
		link := p.client.Origin + "/mcp-servers?authorize=" + as[string](saved["id"])
		p.Notes = append(p.Notes, "The connection "+name+" needs a person to sign in, at "+link)
		return
	}
	p.Notes = append(p.Notes, "The connection "+name+" was saved, but its check failed: "+failure)
}
