package manifest

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sluice/internal/admin/restclient"
	"sluice/internal/core/fault"
	"sluice/internal/core/op"
	"sluice/internal/servers/catalog"
	"sluice/internal/servers/connection"
)

// wantedConnection is one of the file's, with its references filled in.
type wantedConnection struct {
	path, name string
	// sharing is nil if the file says nothing of it, and secrets has only those that the file gives.
	settings, sharing, secrets object
	// variables are those that each field has read.
	variables map[string][]string
	// service is its entry in the catalog, if that was needed and there is one.
	service catalog.Detail
	// have is nil for a new connection, which is listed so that agents can name it before it has an id.
	have   *storedConnection
	listed *named
	waits  bool
}

func (p *Plan) readConnections() (wanted []*wantedConnection) {
	for i, entry := range p.file.connections {
		w := p.readConnection(entry, item("connections", i))
		if slices.ContainsFunc(wanted, func(earlier *wantedConnection) bool { return earlier.name == w.name }) {
			p.file.wrong(within(w.path, "name"), "The file has another connection of this name.")
			continue
		}
		wanted = append(wanted, w)
		at := slices.IndexFunc(p.stored.connections, func(c *storedConnection) bool { return c.name == w.name })
		if at < 0 {
			w.listed = &named{name: w.name}
			p.stored.directory[aConnection] = append(p.stored.directory[aConnection], w.listed)
		} else if w.have = p.stored.connections[at]; w.settings["url"] == nil {
			if key := w.settings["catalog_key"]; key != nil && key != w.have.settings["catalog_key"] {
				p.file.wrong(within(w.path, "catalog_key"), "The connection would stay at %s, and send this service's secrets there. Give its url too, or another name.", hostOf(w.have.settings["url"]))
			}
			w.settings["url"] = w.have.settings["url"]
		}
	}
	// Only the first account on a service may go without a label.
	slices.SortStableFunc(wanted, func(a, b *wantedConnection) int { return a.labels() - b.labels() })
	return wanted
}

func (w *wantedConnection) labels() int { return min(len(as[string](w.settings["label"])), 1) }

// readServices asks the catalog for what the file does not say: where a secret goes, and which headers come by default.
func (p *Plan) readServices(ctx context.Context, connections []*wantedConnection) (err error) {
	for _, w := range connections {
		key := as[string](w.settings["catalog_key"])
		needsHost, needsDefaults := w.settings["url"] == nil && len(w.secrets) > 0, w.have != nil && w.secrets["headers"] != nil
		if key == "" || (!needsHost && !needsDefaults) {
			continue
		}
		if w.service, err = restclient.Do[catalog.Detail](ctx, p.client, op.Spec(catalog.GetEntry), key, nil); err != nil && !fault.Is(err, fault.NotFound) {
			return err
		}
	}
	return nil
}

// readConnection cleans what Sluice would, or the file would never match what is stored.
func (p *Plan) readConnection(entry object, path string) *wantedConnection {
	w := &wantedConnection{path: path, name: op.TrimPasted(as[string](entry["name"])), secrets: object{}, variables: p.file.resolve(entry, path, p.Getenv)}
	for _, field := range []string{"auth_token", "headers"} {
		if entry[field] != nil {
			w.secrets[field] = entry[field]
			delete(entry, field)
		}
	}
	entry["name"], entry["label"], entry["catalog_key"] = w.name, strings.TrimSpace(as[string](entry["label"])), catalog.CleanKey(as[string](entry["catalog_key"]))
	if oauth := as[object](entry["oauth"]); oauth != nil {
		scopes := strings.Fields(strings.ReplaceAll(strings.Join(op.Map(as[[]any](oauth["scopes"]), as[string]), " "), ", ", " "))
		oauth["scopes"] = op.Map(scopes, func(scope string) any { return scope })
	}
	for _, name := range []string{"read_only_overrides", "prices"} {
		byTool := object{}
		for tool, value := range as[object](entry[name]) {
			if value != json.Number("0") {
				byTool[strings.TrimSpace(tool)] = value
			}
			if strings.HasPrefix(compact(value), "-") {
				p.file.wrong(within(path, name+"."+tool), "A price is 0 or more.")
			}
		}
		entry[name] = byTool
	}
	w.settings = p.wanted(connectionShape, entry, path)
	p.checkRules(w.settings, path)
	w.sharing = as[object](w.settings["sharing"])
	delete(w.settings, "sharing")
	if w.settings["url"] == nil && w.settings["catalog_key"] == nil && w.variables["url"] == nil {
		p.file.wrong(path, "Give the connection a url, or a catalog_key.")
	}
	return w
}

func (p *Plan) createConnection(w *wantedConnection) {
	step := Step{Title: "+ connection " + w.name + " at " + w.host()}
	for _, field := range []string{"url", "auth_token", "headers"} {
		if w.variables[field] != nil {
			step.Details = append(step.Details, w.origin(field))
		}
	}
	p.mayControl(w.path, w.settings)
	step.run = func(ctx context.Context) error {
		body := p.stored.withIDs(connectionShape, w.settings)
		maps.Copy(body, w.secrets)
		p.narrow(body, w.sharing)
		made, err := p.do(ctx, w.path, op.Spec(connection.Create), "", body)
		w.listed.id = as[string](made["id"])
		p.noteCheck(made)
		return err
	}
	p.Steps = append(p.Steps, step)
}

// changeConnection plans what comes before the agents, and returns what must come after those that rebind it.
func (p *Plan) changeConnection(w *wantedConnection, rebinding []*wantedAgent) (last []Step) {
	meanwhile := p.meanwhile(w, rebinding)
	p.Steps = append(p.Steps, p.patch(w, "", w.have.settings, meanwhile, p.secretsToSend(w))...)
	if i := slices.IndexFunc(rebinding, func(a *wantedAgent) bool { return a.waits }); i >= 0 && !same(meanwhile, w.settings) {
		p.Notes = append(p.Notes, "What may loosen the connection "+w.name+" waits for the agent "+rebinding[i].name+", whose binding to it changes.")
		return nil
	}
	return p.patch(w, ", once its agents are published", meanwhile, w.settings, nil)
}

// patch is the step that takes a connection from some settings to others, or none if it would send nothing.
func (p *Plan) patch(w *wantedConnection, when string, from, to, secrets object) []Step {
	step, change := Step{Title: "~ connection " + w.name + when}, object{}
	for _, f := range connectionShape.fields {
		switch {
		case same(from[f.name], to[f.name]):
			continue
		case f.name == "url":
			// The rest of a URL may hold a key.
			step.Details = append(step.Details, "url: from one at "+hostOf(from["url"])+" to one at "+w.host()+", which drops its stored secrets and any sign-in")
			if w.variables["url"] != nil {
				step.Details = append(step.Details, w.origin("url"))
			}
		default:
			step.Details = append(step.Details, f.differences(f.key, from[f.name], to[f.name])...)
		}
		change[f.name] = to[f.name]
	}
	for _, field := range slices.Sorted(maps.Keys(secrets)) {
		step.Details = append(step.Details, w.origin(field))
	}
	if len(change)+len(secrets) == 0 {
		return nil
	}
	p.mayControl(w.path, change)
	step.run = func(ctx context.Context) error {
		body := p.stored.withIDs(connectionShape, change)
		for _, f := range connectionShape.fields {
			if value, changes := change[f.name]; changes && value == nil {
				body[f.name] = f.unset()
			}
		}
		maps.Copy(body, secrets)
		changed, err := p.do(ctx, w.path, op.Spec(connection.Update), w.have.id, body)
		p.noteCheck(changed)
		return err
	}
	return []Step{step}
}

// mayControl checks that the key may set those of some fields that are an administrator's.
func (p *Plan) mayControl(path string, fields object) {
	for _, f := range controlsShape.fields {
		if _, sets := fields[f.name]; sets {
			p.needs(within(path, f.name), op.ConnectionsManage)
			return
		}
	}
}

// secretsToSend goes by what Sluice shows of a credential: whether there is a token, and the names of the headers.
func (p *Plan) secretsToSend(w *wantedConnection) object {
	have, moves := w.have, !same(w.settings["url"], w.have.settings["url"])
	names := w.headerNames()
	// Sluice added the service's default headers to the file's, and a change of headers replaces them all.
	if headers := as[object](w.secrets["headers"]); headers != nil && !moves {
		for name, value := range w.service.DefaultHeaders {
			if slices.Contains(have.headerNames, any(name)) && !slices.Contains(names, name) {
				headers[name] = value
			}
		}
	}
	hasToken, send := have.authType == string(connection.AuthBearer), object{}
	for field, state := range map[string]struct{ stored, differs bool }{
		"auth_token": {hasToken, hasToken != (w.secrets["auth_token"] != "")},
		"headers":    {len(have.headerNames) > 0, !same(w.headerNames(), have.headerNames)},
	} {
		switch value, given := w.secrets[field]; {
		case !given:
		case w.replacesSignIn(field) && !moves && !p.UpdateSecrets:
			p.Notes = append(p.Notes, "The connection "+w.name+" keeps its sign-in. To replace that with the file's "+field+", apply with --update-secrets.")
		case state.differs || (state.stored && (moves || p.UpdateSecrets)):
			send[field] = value
		case state.stored:
			p.keepsSecrets = true
		}
	}
	if send["headers"] != nil && send["auth_token"] == nil && w.replacesSignIn("headers") {
		send["auth_token"] = "" // That is what ends a sign-in.
	}
	return send
}

// headerNames are spelled and sorted as Sluice shows them.
func (w *wantedConnection) headerNames() []string {
	names := []string{}
	for name := range as[object](w.secrets["headers"]) {
		names = append(names, http.CanonicalHeaderKey(op.TrimPasted(name)))
	}
	slices.Sort(names)
	return names
}

// replacesSignIn reports whether a field gives the Authorization header of a connection that someone has signed in to.
func (w *wantedConnection) replacesSignIn(field string) bool {
	authorizes := map[string]bool{"auth_token": as[string](w.secrets["auth_token"]) != "", "headers": slices.Contains(w.headerNames(), "Authorization")}
	return authorizes[field] && w.have != nil && w.have.authType == string(connection.AuthOAuth)
}

// origin says which variables a field is filled from, and who gets them.
func (w *wantedConnection) origin(field string) string {
	if w.variables[field] == nil {
		return field + ": removed"
	}
	line := field + ": from $" + strings.Join(w.variables[field], ", $") + ", sent to " + w.host()
	if w.replacesSignIn(field) {
		line += ", which replaces its sign-in"
	}
	return line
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

func (p *Plan) noteCheck(c exact) {
	name, failure := as[string](c["name"]), as[string](c["last_error"])
	p.noteUnknownTools("connection "+name, c)
	signsIn := c["auth_type"] == string(connection.AuthNone) || c["auth_type"] == string(connection.AuthOAuth)
	switch {
	case failure == "" || !as[bool](c["is_enabled"]):
	case c["last_status"] == string(connection.StatusNeedsAuthorization) && signsIn:
		p.Notes = append(p.Notes, "The connection "+name+" needs a person to sign in, at "+p.client.Origin+"/mcp-servers?authorize="+as[string](c["id"]))
	default:
		p.Notes = append(p.Notes, "The connection "+name+" was saved, but its check failed: "+failure)
	}
}
