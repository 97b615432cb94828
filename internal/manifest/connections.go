package manifest

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"sluice/internal/catalog"
	"sluice/internal/connection"
	"sluice/internal/op"
)

// wantedConnection is one of the file's, with its references filled in.
type wantedConnection struct {
	path, name string
	// sharing is nil if the file says nothing of it, and secrets has only those that the file gives.
	settings, sharing, secrets object
	// variables are those that each field has read.
	variables map[string][]string
}

func (p *Plan) planConnections() {
	var wanted []wantedConnection
	for i, entry := range p.file.connections {
		w := p.readConnection(entry, item("connections", i))
		if slices.ContainsFunc(wanted, func(earlier wantedConnection) bool { return earlier.name == w.name }) {
			p.file.wrong(within(w.path, "name"), "The file has another connection of this name.")
			continue
		}
		wanted = append(wanted, w)
	}
	// Only the first account on a service may go without a label.
	slices.SortStableFunc(wanted, func(a, b wantedConnection) int { return a.labels() - b.labels() })
	for _, w := range wanted {
		if i := slices.IndexFunc(p.stored.connections, func(c *storedConnection) bool { return c.name == w.name }); i >= 0 {
			p.changeConnection(w, p.stored.connections[i])
		} else {
			p.createConnection(w)
		}
	}
}

func (w wantedConnection) labels() int { return min(len(as[string](w.settings["label"])), 1) }

// readConnection cleans what Sluice would, or the file would never match what is stored.
func (p *Plan) readConnection(entry object, path string) wantedConnection {
	w := wantedConnection{path: path, name: op.TrimPasted(as[string](entry["name"])), secrets: object{}, variables: p.file.resolve(entry, path, p.Getenv)}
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

func (p *Plan) createConnection(w wantedConnection) {
	listed := &named{name: w.name}
	p.stored.directory[aConnection] = append(p.stored.directory[aConnection], listed)
	step := Step{Title: "+ connection " + w.name + " at " + whereIs(w.settings)}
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
		listed.id = as[string](made["id"])
		p.noteCheck(made)
		return err
	}
	p.Steps = append(p.Steps, step)
}

func (p *Plan) changeConnection(w wantedConnection, have *storedConnection) {
	p.awaitSharing("connection "+w.name, w.sharing, have.sharing)
	step, change := Step{Title: "~ connection " + w.name}, object{}
	for _, f := range connectionShape.fields {
		want := w.settings[f.name]
		switch {
		case same(want, have.settings[f.name]), f.name == "url" && want == nil:
			continue
		case f.name == "url":
			// The rest of a URL may hold a key.
			step.Details = append(step.Details, "url: from one at "+whereIs(have.settings)+" to one at "+whereIs(w.settings)+", which drops its stored secrets and any sign-in")
		default:
			step.Details = append(step.Details, f.differences(f.key, have.settings[f.name], want)...)
		}
		change[f.name] = want
	}
	_, moves := change["url"]
	secrets := p.secretsToSend(w, have, moves)
	for _, field := range slices.Sorted(maps.Keys(secrets)) {
		step.Details = append(step.Details, w.origin(field))
	}
	if len(change)+len(secrets) == 0 {
		return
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
		changed, err := p.do(ctx, w.path, op.Spec(connection.Update), have.id, body)
		p.noteCheck(changed)
		return err
	}
	p.Steps = append(p.Steps, step)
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
func (p *Plan) secretsToSend(w wantedConnection, have *storedConnection, moves bool) object {
	names := []string{}
	for name := range as[object](w.secrets["headers"]) {
		names = append(names, http.CanonicalHeaderKey(op.TrimPasted(name)))
	}
	slices.Sort(names)
	hasToken, send := have.authType == string(connection.AuthBearer), object{}
	for field, state := range map[string]struct{ stored, differs bool }{
		"auth_token": {hasToken, hasToken != (w.secrets["auth_token"] != "")},
		"headers":    {len(have.headerNames) > 0, !same(names, have.headerNames)},
	} {
		switch value, given := w.secrets[field]; {
		case !given:
		case state.differs || (state.stored && (moves || p.UpdateSecrets)):
			send[field] = value
		case state.stored:
			p.keepsSecrets = true
		}
	}
	return send
}

func (w wantedConnection) origin(field string) string {
	if w.variables[field] == nil {
		return field + ": removed"
	}
	return field + ": from $" + strings.Join(w.variables[field], ", $")
}

func whereIs(settings object) string {
	if settings["url"] == nil {
		return "the catalog's address for " + as[string](settings["catalog_key"])
	} else if parsed, err := url.Parse(as[string](settings["url"])); err == nil && parsed.Host != "" {
		return parsed.Host
	}
	return "an address that cannot be read"
}

func (p *Plan) noteCheck(c exact) {
	name, failure := as[string](c["name"]), as[string](c["last_error"])
	signsIn := c["auth_type"] == string(connection.AuthNone) || c["auth_type"] == string(connection.AuthOAuth)
	switch {
	case failure == "" || !as[bool](c["is_enabled"]):
	case c["last_status"] == string(connection.StatusNeedsAuthorization) && signsIn:
		p.Notes = append(p.Notes, "The connection "+name+" needs a person to sign in, at "+p.client.Origin+"/mcp-servers?authorize="+as[string](c["id"]))
	default:
		p.Notes = append(p.Notes, "The connection "+name+" was saved, but its check failed: "+failure)
	}
}
