package connection

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/secreturl"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/servers/token"
)

// ConnectionChange is the input of Update. A field that is left out stays as it is.
type ConnectionChange struct { //nolint:revive // The name is also that of a schema in OpenAPI, which has no packages.
	ID                  uuid.UUID              `json:"id" path:"id"`
	Name                *string                `json:"name,omitzero"`
	URL                 *string                `json:"url,omitzero" maxLength:"2048" doc:"A new URL drops the token, the headers and the sign-in. The masked URL of a reply changes nothing."`
	Label               *string                `json:"label,omitzero" maxLength:"100"`
	CatalogKey          *string                `json:"catalog_key,omitzero" maxLength:"200"`
	IsMain              *bool                  `json:"is_main,omitzero" doc:"True makes this the main one of your own accounts on its service."`
	AuthToken           *string                `json:"auth_token,omitzero" writeOnly:"true" doc:"Replaces the token or the sign-in. An empty one removes it."`
	Headers             map[string]string      `json:"headers,omitzero" writeOnly:"true" maxProperties:"20" doc:"Replaces all the headers. An empty object removes them."`
	OAuth               *token.OAuthSettings   `json:"oauth,omitzero"`
	AllowedTools        op.Optional[Allowlist] `json:"allowed_tools,omitzero"`
	IsEnabled           *bool                  `json:"is_enabled,omitzero"`
	IncludeInstructions *bool                  `json:"include_instructions,omitzero"`
	TimeoutSeconds      *int32                 `json:"timeout_seconds,omitzero" minimum:"1" maximum:"3600"`
	ControlsChange
}

// Update changes a connection.
var Update = op.Operation[ConnectionChange, Connection]{
	Name: "update_connection", Route: "PATCH /mcp-connections/{id}", Needs: manages,
	Summary: "Change a connection. A new URL or credential is checked, and voids the approvals that wait on the old one.",
}

func (s *Service) update(ctx context.Context, r *op.Request, side Side, in ConnectionChange) (Connection, error) {
	before, err := side.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return Connection{}, err
	}
	// This may resolve a name, so it comes before the row is locked.
	if err := s.read(ctx, r.Actor, &in, before); err != nil {
		return Connection{}, err
	}
	var after *db.Connection
	err = r.Commit(ctx, func(tx *store.Tx) (err error) {
		if err := lockNames(ctx, tx, before); err != nil {
			return err
		}
		if before, err = side.Lock(ctx, tx, r.Actor, in.ID); err != nil {
			return err
		}
		if after, err = s.apply(r.Actor, before, in); err != nil {
			return err
		}
		if err := in.control(ctx, tx.Queries, r.Actor, after); err != nil {
			return err
		}
		r.About(in.ID, "%s: %s", Describe(before), differences(before, after))
		if r.Actor.MayBeAnAgent() {
			if err := refuseLoosening(ctx, tx, before, after); err != nil {
				return err
			}
		}
		return s.replace(ctx, tx, r.Actor, before, after)
	})
	if err != nil {
		return Connection{}, err
	}
	if after.Generation == before.Generation && after.IsEnabled == before.IsEnabled {
		return s.get(ctx, r, side, op.ByID{ID: in.ID})
	}
	s.hangUp(in.ID, before.Generation)
	return s.checked(ctx, r, side, in.ID)
}

// read cleans what was typed, in place. A URL or a key that is sent back unchanged is not judged again.
func (s *Service) read(ctx context.Context, actor op.Actor, in *ConnectionChange, current *db.Connection) error {
	var problems fault.Fields
	if in.Name != nil {
		in.Name = new(readName(*in.Name, &problems))
	}
	if in.URL != nil {
		in.URL = s.readNewURL(ctx, *in.URL, current, &problems)
	}
	if in.CatalogKey != nil && *in.CatalogKey != current.CatalogKey {
		service, err := s.readService(ctx, actor, *in.CatalogKey, &problems)
		if err != nil {
			return err
		}
		in.CatalogKey = &service.Key
	}
	if in.IsMain != nil && (!*in.IsMain || SideOf(current) == Shared) {
		problems.Add("is_main", "connection.main_must_be_true")
	}
	if in.AuthToken != nil {
		in.AuthToken = new(readToken(*in.AuthToken, &problems))
	}
	if in.Headers != nil {
		in.Headers = readHeaders(in.Headers, &problems)
	}
	ReadSettings(in.OAuth, &problems)
	return problems.Err()
}

// readNewURL is nil for a masked URL that was sent back.
func (s *Service) readNewURL(ctx context.Context, typed string, current *db.Connection, problems *fault.Fields) *string {
	address := op.TrimPasted(typed)
	if address == current.MaskedURL && secreturl.IsMasked(address) {
		return nil
	}
	if !s.isAt(current, address) {
		s.readURL(ctx, address, problems)
	}
	return &address
}

// hasMoved reports whether an edit gave a connection another URL. A URL is sealed anew only when it changes.
func hasMoved(before, after *db.Connection) bool {
	return !bytes.Equal(before.SealedURL, after.SealedURL)
}

func (s *Service) apply(actor op.Actor, before *db.Connection, in ConnectionChange) (row *db.Connection, err error) {
	row = new(*before)
	set(&row.Name, in.Name)
	set(&row.Label, in.Label)
	set(&row.CatalogKey, in.CatalogKey)
	set(&row.IsEnabled, in.IsEnabled)
	set(&row.IncludeInstructions, in.IncludeInstructions)
	set(&row.TimeoutSeconds, in.TimeoutSeconds)
	row.Label = strings.TrimSpace(row.Label)
	if in.AllowedTools.Set {
		row.AllowedTools = in.AllowedTools.Value.Clean()
	}
	if in.IsMain != nil {
		row.MadeMainAt = new(time.Now())
	}
	if in.OAuth != nil {
		if row.OauthSettings, err = encodeSettings(in.OAuth); err != nil {
			return nil, err
		}
	}
	if in.URL != nil && !s.isAt(before, *in.URL) {
		s.sealURL(row, *in.URL)
		row.URLEnteredBy = &actor.UserID
	}
	moved := hasMoved(before, row)
	if !moved && in.AuthToken == nil && in.Headers == nil {
		return row, nil
	}

	// A credential never follows its connection to another URL, and one that cannot be read is simply replaced.
	var secret credential
	old, unreadable := s.open(before)
	if !moved {
		secret = old
	}
	set(&secret.Token, in.AuthToken)
	if in.Headers != nil {
		secret.Headers = in.Headers
	}
	err = s.sealInto(row, secret, before.AuthType == AuthOAuth && in.AuthToken == nil)
	if moved || unreadable != nil || !secret.equal(old) || row.AuthType != before.AuthType {
		row.Generation++
	}
	return row, err
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// refuseLoosening keeps a credential that an agent may hold from opening that agent's own gate.
func refuseLoosening(ctx context.Context, tx *store.Tx, before, after *db.Connection) error {
	refuse := func(change string) error {
		return fault.NewFrom(fault.Forbidden, i18n.Verbatimf("A key that holds agents:run cannot %s. That takes a person, or a key that cannot run agents.", change))
	}
	switch {
	case !Allowlist(after.AllowedTools).Within(before.AllowedTools):
		return refuse("allow more tools on a connection")
	case after.IsEnabled && !before.IsEnabled:
		return refuse("switch a connection back on")
	case !hasMoved(before, after) && after.Name == before.Name:
		return nil
	}
	// A new name is a new prefix, under which a rule that allows nothing today could come to fit some tools.
	change := "rename"
	if hasMoved(before, after) {
		change = "move"
	}
	controls, unreadable := controlsOf(before)
	uses, err := tx.AgentsUsing(ctx, []uuid.UUID{before.ID}, before.OrganizationID)
	if slices.ContainsFunc(uses, func(use db.AgentsUsingRow) bool { return use.Ungated || controls.Rules.Allows() }) {
		return refuse(change + " a connection that an agent calls without approval")
	}
	return cmp.Or(unreadable, err)
}

// replace stores an edit, and drops whatever rested on what it changed.
func (s *Service) replace(ctx context.Context, tx *store.Tx, actor op.Actor, before, row *db.Connection) (err error) {
	if row.CatalogKey != before.CatalogKey && row.Portable {
		// The key is one of this organization's catalog, and one of its own services ties the account to it.
		here := *row
		here.OrganizationID = actor.OrganizationID
		if row.Portable, err = s.portable(ctx, tx.Queries, &here, nil); err != nil {
			return err
		} else if !row.Portable {
			row.OrganizationID = actor.OrganizationID
		}
	}
	if err := fitIn(ctx, tx.Queries, before, row); err != nil {
		return err
	}
	moved := hasMoved(before, row)
	if moved {
		if err := tx.ForgetServer(ctx, row.ID); err != nil {
			return err
		}
	}
	// Anyone else could have a changed tool accepted, by moving the connection away and back.
	if hostOf(row) != hostOf(before) && administers(actor, row) && !actor.MayBeAnAgent() {
		if err := tx.DeleteToolPins(ctx, row.ID); err != nil {
			return err
		}
	}
	if moved || row.AuthType != before.AuthType {
		if err := s.signOut(ctx, tx, before, i18n.New("connection.account_changed")); err != nil {
			return err
		}
		if err := tx.ForgetChallenge(ctx, row.ID); err != nil {
			return err
		}
	}
	if !row.IsEnabled {
		// Nothing will probe it, so its outage ends here, and nobody is told of a recovery.
		if _, err := tx.EndOutage(ctx, row.ID); err != nil {
			return err
		}
		if err := tx.ForgetStrikes(ctx, row.ID); err != nil {
			return err
		}
	}
	return save(ctx, tx, row)
}

func save(ctx context.Context, tx *store.Tx, row *db.Connection) error {
	tx.ChangesAuthority()
	return tx.UpdateConnection(ctx, db.UpdateConnectionParams{
		ID: row.ID, Name: row.Name, Label: row.Label, CatalogKey: row.CatalogKey, AuthType: row.AuthType,
		SealedURL: row.SealedURL, MaskedURL: row.MaskedURL, URLEnteredBy: row.URLEnteredBy,
		HeaderNames: row.HeaderNames, Credential: row.Credential, Generation: row.Generation,
		AllowedTools: row.AllowedTools, IsEnabled: row.IsEnabled, IncludeInstructions: row.IncludeInstructions,
		TimeoutSeconds: row.TimeoutSeconds, OauthSettings: row.OauthSettings, Portable: row.Portable,
		MadeMainAt: row.MadeMainAt, OrganizationID: row.OrganizationID, Controls: row.Controls,
	})
}

// differences words a change for the audit log.
func differences(before, after *db.Connection) string {
	was, is := Allowlist(before.AllowedTools), Allowlist(after.AllowedTools)
	var changes []string
	note := func(changed bool, words string) {
		if changed {
			changes = append(changes, words)
		}
	}
	note(after.Name != before.Name && SideOf(after) == Shared, "renamed to "+after.Name)
	note(after.CatalogKey != before.CatalogKey, "service changed")
	note(hasMoved(before, after), "moved to "+hostOf(after))
	note(after.Generation != before.Generation, "credential set to "+string(after.AuthType))
	note(!was.Within(is) || !is.Within(was), "allowed tools changed")
	note(after.IsEnabled && !before.IsEnabled, "switched on")
	note(!after.IsEnabled && before.IsEnabled, "switched off")
	note(after.IncludeInstructions != before.IncludeInstructions, "use of its instructions changed")
	note(!bytes.Equal(after.Controls, before.Controls), "controls changed")
	note(len(changes) == 0, "details saved")
	return strings.Join(changes, ", ")
}
