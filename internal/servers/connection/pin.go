package connection

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/i18n"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
	"sluice/internal/org/identity"
	"sluice/internal/org/notify"
)

// maxTold is how many versions of one tool are announced before any is accepted. A server may reword one at every check.
const maxTold = 3

// pins are the definitions that stand accepted, by tool, each in the form that pinned gives. Its JSON is a stored format.
type pins map[string]json.RawMessage

// pinned is all of a definition but its _meta, which no model is shown.
func pinned(tool mcp.Tool) json.RawMessage {
	definition, _ := rawjson.Canonical(rawjson.Without("_meta")(tool.Definition)) // It was parsed.
	return definition
}

// change is how a tool that is on offer differs from its pin. Its JSON is a stored format.
type change struct {
	Digest      string `json:"digest"`
	WasReadOnly bool   `json:"was_read_only,omitzero"`
	Told        int    `json:"told"`
}

// Vetting is what Sluice believes of a server's tools, whatever the server says now.
type Vetting struct {
	Controls
	changes map[string]change
}

func vettingOf(row *db.Connection) (v Vetting, err error) {
	if v.Controls, err = controlsOf(row); err != nil || row.ToolChanges == nil {
		return v, err
	}
	err = rawjson.Unmarshal(row.ToolChanges, &v.changes)
	return v, err
}

// Vet gives a tool the read-only standing that it has here.
func (v *Vetting) Vet(tool mcp.Tool) mcp.Tool {
	if readOnly, overruled := v.ReadOnlyOverrides[tool.Name]; overruled {
		tool.ReadOnly = readOnly
	} else if c, changed := v.changes[tool.Name]; changed {
		tool.ReadOnly = tool.ReadOnly && c.WasReadOnly
	}
	return tool
}

// Pending is what becomes of a tool whose change has not been accepted. It is empty for any other.
func (v *Vetting) Pending(tool string) OnChange {
	if _, changed := v.changes[tool]; changed {
		return v.OnToolChange
	}
	return ""
}

// readPins returns nil for a connection that has none yet.
func readPins(ctx context.Context, q *db.Queries, id uuid.UUID) (p pins, err error) {
	column, err := q.ToolPins(ctx, id)
	if store.NoRows(err) {
		return nil, nil
	} else if err == nil {
		err = rawjson.Unmarshal(column, &p)
	}
	return p, err
}

// compare stores how the tools of a locked connection differ from their pins, after pinning those that accept picks, or
// at the first check all. It returns the tools that have changed anew.
func compare(ctx context.Context, tx *store.Tx, row *db.Connection, accept func(tool string) bool) (news []string, err error) {
	offer, unreadable := decodeOffer(row.Offer)
	before, unvetted := vettingOf(row)
	p, err := readPins(ctx, tx.Queries, row.ID)
	if err := cmp.Or(unreadable, unvetted, err); err != nil || offer == nil {
		return nil, err
	}
	first, repinned, changes := p == nil, false, map[string]change{}
	if first {
		p = pins{}
	}
	for _, tool := range offer.Tools {
		switch definition := pinned(tool); {
		case bytes.Equal(definition, p[tool.Name]):
		case first || accept(tool.Name):
			p[tool.Name], repinned = definition, true
		default:
			was, _ := mcp.ParseTool(p[tool.Name]) // A new tool has no pin, and so was not read-only.
			c := change{Digest: fmt.Sprintf("%x", sha256.Sum256(definition)), WasReadOnly: was.ReadOnly, Told: before.changes[tool.Name].Told}
			if c.Digest != before.changes[tool.Name].Digest && c.Told < maxTold {
				c.Told, news = c.Told+1, append(news, tool.Name)
			}
			changes[tool.Name] = c
		}
	}
	if first || repinned {
		column, _ := rawjson.Marshal(p) // They were read from JSON.
		if err := tx.SetToolPins(ctx, row.ID, column); err != nil {
			return nil, err
		}
	}
	if maps.Equal(changes, before.changes) {
		return news, nil
	}
	column, _ := rawjson.Marshal(changes) // Any of these can be encoded.
	tx.ChangesAuthority()
	return news, tx.SetToolChanges(ctx, column, row.ID)
}

// noteChanges follows the storing of a new offer, and tells those who can accept what has changed.
func (s *Service) noteChanges(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	row, err := tx.Connection(ctx, id)
	if err != nil {
		return err
	}
	news, err := compare(ctx, tx, &row, func(string) bool { return false })
	if len(news) == 0 || err != nil {
		return err
	}
	named := strings.Join(news[:min(len(news), 5)], ", ")
	body := i18n.New("connection.tools_changed_body", "Tools", named)
	if len(news) > 5 {
		body = i18n.New("connection.many_tools_changed_body", "Tools", named, "More", len(news)-5)
	}
	n := notify.Notice{
		Kind: notify.ToolsChanged, Organization: row.OrganizationID, Roles: identity.Administrators(), ConnectionID: &id, Path: "/mcp-servers/" + id.String() + "/changes",
		Title: i18n.New("connection.tools_changed_title", "Name", Title(row.Name, row.Label)), Body: body,
	}
	if SideOf(&row) == Personal {
		n.Roles, n.Members, n.Private, n.Path = nil, []uuid.UUID{*row.OwnerID}, true, "/mcp-servers/you/"+id.String()+"/changes"
	}
	return s.notices.Send(ctx, tx, n)
}
