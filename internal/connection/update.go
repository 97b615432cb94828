package connection

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/fault"
	"sluice/internal/op"
	"sluice/internal/store"
)

// ConnectionChange is the input of Update. A field that is left out stays as it is.
type ConnectionChange struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	ID                  uuid.UUID              `json:"id" path:"id"`
	Name                *string                `json:"name,omitzero"`
	URL                 *string                `json:"url,omitzero" maxLength:"2048" doc:"A new URL drops the token and the headers."`
	Label               *string                `json:"label,omitzero" maxLength:"100"`
	CatalogKey          *string                `json:"catalog_key,omitzero" maxLength:"200"`
	AuthToken           *string                `json:"auth_token,omitzero" writeOnly:"true" doc:"An empty one removes the token."`
	Headers             map[string]string      `json:"headers,omitzero" writeOnly:"true" maxProperties:"20" doc:"Replaces all the headers. An empty object removes them."`
	AllowedTools        op.Optional[Allowlist] `json:"allowed_tools,omitzero"`
	IsEnabled           *bool                  `json:"is_enabled,omitzero"`
	IncludeInstructions *bool                  `json:"include_instructions,omitzero"`
	TimeoutSeconds      *int32                 `json:"timeout_seconds,omitzero" minimum:"1" maximum:"3600"`
}

// Update changes a connection.
var Update = op.Operation[ConnectionChange, Connection]{
	Name: "update_connection", Route: "PATCH /mcp-connections/{id}", Needs: manages,
	Summary: "Change a connection. A new URL or credential is checked, and voids the approvals that wait on the old one.",
}

func (s *Service) update(ctx context.Context, r *op.Request, in ConnectionChange) (Connection, error) {
	current, err := s.db.Connection(ctx, r.Actor.OrganizationID, in.ID)
	if err != nil {
		return Connection{}, store.OrMissing(err, "connection")
	}
	// This may resolve a name, so it comes before the row is locked.
	if err := s.read(ctx, &in, current.URL); err != nil {
		return Connection{}, err
	}
	var before, after store.Connection
	err = r.Commit(ctx, func(tx *store.Tx) (err error) {
		if before, err = tx.LockConnection(ctx, r.Actor.OrganizationID, in.ID); err != nil {
			return store.OrMissing(err, "connection")
		}
		if after, err = s.apply(before, in); err != nil {
			return err
		}
		r.About(in.ID, "%s: %s", after.Name, differences(before, after))
		if r.Actor.MayBeAnAgent() {
			if err := refuseLoosening(ctx, tx, before, after); err != nil {
				return err
			}
		}
		return save(ctx, tx, before, after)
	})
	if err != nil {
		return Connection{}, err
	}
	if after.Generation == before.Generation && after.IsEnabled == before.IsEnabled {
		return s.get(ctx, r, op.ByID{ID: in.ID})
	}
	s.hangUp(in.ID, before.Generation)
	checked, _, err := s.check(ctx, r, in.ID)
	return checked, err
}

// read cleans what was typed, in place. A URL that is sent back unchanged is no change, and is not judged again.
func (s *Service) read(ctx context.Context, in *ConnectionChange, currentURL string) error {
	var problems fault.Fields
	if in.Name != nil {
		in.Name = new(readName(*in.Name, &problems))
	}
	if in.URL != nil {
		if in.URL = new(trimPasted(*in.URL)); *in.URL != currentURL {
			s.readURL(ctx, *in.URL, &problems)
		}
	}
	if in.AuthToken != nil {
		in.AuthToken = new(readToken(*in.AuthToken, &problems))
	}
	if in.Headers != nil {
		in.Headers = readHeaders(in.Headers, &problems)
	}
	return problems.Err()
}

func (s *Service) apply(before store.Connection, in ConnectionChange) (store.Connection, error) {
	row := before
	set(&row.Name, in.Name)
	set(&row.URL, in.URL)
	set(&row.Label, in.Label)
	set(&row.CatalogKey, in.CatalogKey)
	set(&row.IsEnabled, in.IsEnabled)
	set(&row.IncludeInstructions, in.IncludeInstructions)
	set(&row.TimeoutSeconds, in.TimeoutSeconds)
	row.Label, row.CatalogKey = strings.TrimSpace(row.Label), strings.TrimSpace(row.CatalogKey)
	if in.AllowedTools.Set {
		row.AllowedTools = in.AllowedTools.Value.Tidy()
	}
	moved := row.URL != before.URL
	if !moved && in.AuthToken == nil && in.Headers == nil {
		return row, nil
	}

	// A credential never follows its connection to another URL, and one that cannot be read is simply replaced.
	var secret credential
	old, unreadable := s.open(&before)
	if !moved {
		secret = old
	}
	set(&secret.Token, in.AuthToken)
	if in.Headers != nil {
		secret.Headers = in.Headers
	}
	if moved || unreadable != nil || !secret.equal(old) {
		row.Generation++
	}
	return row, s.sealInto(&row, secret)
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// refuseLoosening keeps a credential that an agent may hold from opening that agent's own gate.
func refuseLoosening(ctx context.Context, tx *store.Tx, before, after store.Connection) error {
	refuse := func(change string) error {
		return fault.New(fault.Forbidden, "A key that holds agents:run cannot %s. That takes a person, or a key that cannot run agents.", change)
	}
	switch {
	case !Allowlist(after.AllowedTools).Within(before.AllowedTools):
		return refuse("allow more tools on a connection")
	case after.IsEnabled && !before.IsEnabled:
		return refuse("switch a connection back on")
	case after.URL == before.URL:
		return nil
	}
	uses, err := tx.AgentsUsing(ctx, []uuid.UUID{before.ID})
	if slices.ContainsFunc(uses, func(use store.AgentsUsingRow) bool { return use.Ungated }) {
		return refuse("move a connection that an agent calls without approval")
	}
	return err
}

func save(ctx context.Context, tx *store.Tx, before, row store.Connection) error {
	tx.ChangesAuthority()
	if row.URL != before.URL {
		if err := tx.ForgetServer(ctx, row.ID); err != nil {
			return err
		}
	}
	return orNameTaken(row.Name, tx.UpdateConnection(ctx, store.UpdateConnectionParams{
		ID: row.ID, Name: row.Name, Label: row.Label, URL: row.URL, CatalogKey: row.CatalogKey, AuthType: row.AuthType,
		HeaderNames: row.HeaderNames, Credential: row.Credential, Generation: row.Generation,
		AllowedTools: row.AllowedTools, IsEnabled: row.IsEnabled, IncludeInstructions: row.IncludeInstructions,
		TimeoutSeconds: row.TimeoutSeconds,
	}))
}

// differences words a change for the audit log.
func differences(before, after store.Connection) string {
	was, is := Allowlist(before.AllowedTools), Allowlist(after.AllowedTools)
	var changes []string
	note := func(changed bool, words string) {
		if changed {
			changes = append(changes, words)
		}
	}
	note(after.Name != before.Name, "renamed from "+before.Name)
	note(after.URL != before.URL, "moved to "+hostOf(after.URL))
	note(after.Generation != before.Generation, "credential set to "+after.AuthType)
	note(!was.Within(is) || !is.Within(was), "allowed tools changed")
	note(after.IsEnabled && !before.IsEnabled, "switched on")
	note(!after.IsEnabled && before.IsEnabled, "switched off")
	note(after.IncludeInstructions != before.IncludeInstructions, "use of its instructions changed")
	note(len(changes) == 0, "details saved")
	return strings.Join(changes, ", ")
}
