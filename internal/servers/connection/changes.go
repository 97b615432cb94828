package connection

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
)

// ToolChange is a tool that is new, or is not what was last accepted.
type ToolChange struct {
	Name   string          `json:"name"`
	IsNew  bool            `json:"is_new"`
	Before json.RawMessage `json:"before,omitzero"`
	After  json.RawMessage `json:"after"`
	Diff   string          `json:"diff" doc:"Of the two, indented, in the unified format."`
}

// ToolChanges is a page of a connection's.
type ToolChanges struct {
	op.List[ToolChange]
	Revision string `json:"revision" doc:"Changes with any of them."`
}

// ChangesPage is the input of ListChanges.
type ChangesPage struct {
	ID uuid.UUID `json:"id" path:"id"`
	op.Page
}

// Acceptance is the input of AcceptChanges.
type Acceptance struct {
	ID       uuid.UUID `json:"id" path:"id"`
	Tools    Allowlist `json:"tools,omitzero"`
	Revision string    `json:"revision,omitzero" doc:"That of the changes which you reviewed. If given, later ones are a conflict."`
}

// The operations on changed tools.
var (
	ListChanges = op.Operation[ChangesPage, ToolChanges]{
		Name: "list_connection_tool_changes", Route: "GET /mcp-connections/{id}/tool-changes", Needs: []op.Permission{op.MCPManage, op.ConnectionsManage}, ReadOnly: true,
		Summary: "List the tools that are new or have changed since they were last accepted.",
	}
	AcceptChanges = op.Operation[Acceptance, Connection]{
		Name: "accept_connection_tool_changes", Route: "POST /mcp-connections/{id}/tool-changes/accept", Needs: []op.Permission{op.ConnectionsManage},
		Summary: "Accept the changes of all tools, or of some, as they were at the last check.",
	}
)

func (v *Vetting) changesRevision() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(v.changes)) {
		sum.Write([]byte(v.changes[name].Digest))
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}

func (s *Service) listChanges(ctx context.Context, r *op.Request, side Side, in ChangesPage) (ToolChanges, error) {
	row, err := side.Find(ctx, s.db.Queries, r.Actor, in.ID)
	if err != nil {
		return ToolChanges{}, err
	}
	offer, unreadable := decodeOffer(row.Offer)
	v, unvetted := vettingOf(row)
	p, err := readPins(ctx, s.db.Queries, row.ID)
	page := op.PageOf(in.Page, slices.DeleteFunc(cmp.Or(offer, &Offer{}).Tools, func(tool mcp.Tool) bool { return v.Pending(tool.Name) == "" }))
	out := ToolChanges{List: op.List[ToolChange]{Total: page.Total}, Revision: v.changesRevision()}
	for _, tool := range page.Items {
		c := ToolChange{Name: tool.Name, IsNew: p[tool.Name] == nil, Before: p[tool.Name], After: pinned(tool)}
		c.Diff = udiff.Unified("accepted", "now", indented(c.Before), indented(c.After))
		out.Items = append(out.Items, c)
	}
	return out, cmp.Or(unreadable, unvetted, err)
}

func indented(definition json.RawMessage) string {
	text, err := jsontext.AppendFormat(nil, definition, jsontext.WithIndent("  "))
	if err != nil {
		return ""
	}
	return string(text) + "\n"
}

func (s *Service) acceptChanges(ctx context.Context, r *op.Request, side Side, in Acceptance) (Connection, error) {
	if r.Actor.MayBeAnAgent() {
		return Connection{}, fault.NewFrom(fault.Forbidden, i18n.Verbatim("A key that holds agents:run cannot accept changed tools. That takes a person, or a key that cannot run agents."))
	}
	if err := r.Commit(ctx, func(tx *store.Tx) error {
		row, err := side.Lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		v, err := vettingOf(row)
		if err != nil {
			return err
		} else if in.Revision != "" && in.Revision != v.changesRevision() {
			return fault.New(fault.Conflict, "connection.tools_changed_again")
		}
		offer, err := decodeOffer(row.Offer)
		if err != nil {
			return err
		}
		accepted := Allowlist(toolNamesOf(row, offer).OwnNames(in.Tools.Clean()))
		if i := slices.IndexFunc(accepted, func(tool string) bool { return v.Pending(tool) == "" }); i >= 0 {
			return fault.Invalid("tools", "connection.no_change_to_accept", "Tool", fmt.Sprintf("%+.100q", accepted[i]))
		} else if accepted == nil {
			accepted = slices.AppendSeq(Allowlist{}, maps.Keys(v.changes))
		}
		if r.About(in.ID, "%s", Describe(row)); side == Shared {
			r.About(in.ID, "%s: %.500s", Describe(row), strings.Join(accepted, ", "))
		}
		_, err = compare(ctx, tx, row, accepted.Matcher())
		return err
	}); err != nil {
		return Connection{}, err
	}
	return s.get(ctx, r, side, op.ByID{ID: in.ID})
}
