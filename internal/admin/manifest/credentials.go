package manifest

import (
	"net/http"
	"slices"
	"strings"

	"sluice/internal/core/op"
	"sluice/internal/servers/connection"
)

// secretsToSend picks those of the file's secrets that must be sent. Stored secrets cannot be read back, so it goes by
// what Sluice shows: whether there is a token, and the names of the headers.
func (p *Plan) secretsToSend(w *wantedConnection) object {
	urlChanges := !sameJSON(w.settings["url"], w.stored.settings["url"])
	if !urlChanges {
		w.keepDefaultHeaders()
	}

	hasToken := w.stored.authType == connection.AuthBearer
	wantsToken := w.secrets["auth_token"] != ""
	states := map[string]struct{ isStored, differs bool }{
		"auth_token": {isStored: hasToken, differs: hasToken != wantsToken},
		"headers":    {isStored: len(w.stored.headerNames) > 0, differs: !sameJSON(w.headerNames(), w.stored.headerNames)},
	}
	replacesStored := urlChanges || p.UpdateSecrets

	send := object{}
	for field, state := range states {
		value, given := w.secrets[field]
		if !given {
			continue
		}
		switch {
		case w.replacesSignIn(field) && !replacesStored:
			p.Notes = append(p.Notes, "The connection "+w.name+" keeps its sign-in. To replace that with the file's "+
				field+", apply with --update-secrets.")
		case state.differs || (state.isStored && replacesStored):
			send[field] = value
		case state.isStored:
			p.keepsSecrets = true
		}
	}
	if send["headers"] != nil && send["auth_token"] == nil && w.replacesSignIn("headers") {
		send["auth_token"] = "" // An empty token ends the sign-in.
	}
	return send
}

// keepDefaultHeaders adds to the file's headers the service's default headers that the connection has. Sluice added
// them when it created the connection, and a change of headers replaces them all.
func (w *wantedConnection) keepDefaultHeaders() {
	headers := as[object](w.secrets["headers"])
	if headers == nil {
		return
	}
	inFile := w.headerNames()
	for name, value := range w.service.DefaultHeaders {
		if slices.Contains(w.stored.headerNames, any(name)) && !slices.Contains(inFile, name) {
			headers[name] = value
		}
	}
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
	isSignedIn := w.stored != nil && w.stored.authType == connection.AuthOAuth
	if !isSignedIn {
		return false
	}
	switch field {
	case "auth_token":
		return as[string](w.secrets["auth_token"]) != ""
	case "headers":
		return slices.Contains(w.headerNames(), "Authorization")
	default:
		return false
	}
}

// describeSecret returns the plan's line that says which variables a field is filled from, and which host receives them.
func (w *wantedConnection) describeSecret(field string) string {
	if w.variables[field] == nil {
		return field + ": removed"
	}
	line := field + ": from $" + strings.Join(w.variables[field], ", $") + ", sent to " + w.host()
	if w.replacesSignIn(field) {
		line += ", which replaces its sign-in"
	}
	return line
}
