package connection

import (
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

	"sluice/internal/core/fault"
	"sluice/internal/core/i18n"
	"sluice/internal/core/op"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// ToolChange is a tool that is new, or that differs from the definition that was last accepted.
type ToolChange struct {
	Name   string          `json:"name"`
	IsNew  bool            `json:"is_new"`
	Before json.RawMessage `json:"before,omitzero"`
	After  json.RawMessage `json:"after"`
	Diff   string          `json:"diff" doc:"Of the two, indented, in the unified format."`
}

// ToolChanges is a page of a connection's changed tools.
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
		Name:     "list_connection_tool_changes",
		Route:    "GET /mcp-connections/{id}/tool-changes",
		Needs:    []op.Permission{op.MCPManage, op.ConnectionsManage},
		ReadOnly: true,
		Summary:  "List the tools that are new or have changed since they were last accepted.",
	}
	AcceptChanges = op.Operation[Acceptance, Connection]{
		Name:    "accept_connection_tool_changes",
		Route:   "POST /mcp-connections/{id}/tool-changes/accept",
		Needs:   []op.Permission{op.ConnectionsManage},
		Summary: "Accept the changes of all tools, or of some, as they were at the last check.",
	}
)

// changesRevision identifies the pending changes, so that nobody accepts a change that they have not seen.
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
	state, err := readToolState(ctx, s.db.Queries, row)
	if err != nil {
		return ToolChanges{}, err
	}
	page := op.PageOf(in.Page, state.pendingTools())
	changes := ToolChanges{List: op.List[ToolChange]{Total: page.Total}, Revision: state.vetting.changesRevision()}
	for _, tool := range page.Items {
		before := state.pins[tool.Name]
		after := pinOf(tool)
		changes.Items = append(changes.Items, ToolChange{
			Name:   tool.Name,
			IsNew:  before == nil,
			Before: before,
			After:  after,
			Diff:   udiff.Unified("accepted", "now", indented(before), indented(after)),
		})
	}
	return changes, nil
}

// indented lays a tool's definition out in lines, for a diff. It is empty if there is no definition.
func indented(definition json.RawMessage) string {
	text, err := jsontext.AppendFormat(nil, definition, jsontext.WithIndent("  "))
	if err != nil {
		return ""
	}
	return string(text) + "\n"
}

func (s *Service) acceptChanges(ctx context.Context, r *op.Request, side Side, in Acceptance) (Connection, error) {
	if r.Actor.MayBeAnAgent() {
		return Connection{}, fault.NewFrom(fault.Forbidden, i18n.Verbatim(
			"A key that holds agents:run cannot accept changed tools. "+
				"That takes a person, or a key that cannot run agents."))
	}
	err := r.Commit(ctx, func(tx *store.Tx) error {
		row, err := side.Lock(ctx, tx, r.Actor, in.ID)
		if err != nil {
			return err
		}
		accepted, err := toolsToAccept(row, in)
		if err != nil {
			return err
		}
		if side == Shared {
			r.About(in.ID, "%s: %.500s", Describe(row), strings.Join(accepted, ", "))
		} else {
			r.About(in.ID, "%s", Describe(row))
		}
		_, err = updatePins(ctx, tx, row, accepted.Matcher())
		return err
	})
	if err != nil {
		return Connection{}, err
	}
	return s.get(ctx, r, side, op.ByID{ID: in.ID})
}

// toolsToAccept returns the server's own names of the tools that an acceptance covers. If the acceptance has no list
// of tools, it covers every pending change.
func toolsToAccept(row *db.Connection, in Acceptance) (Allowlist, error) {
	vetting, err := vettingOf(row)
	if err != nil {
		return nil, err
	}
	if in.Revision != "" && in.Revision != vetting.changesRevision() {
		return nil, fault.New(fault.Conflict, "connection.tools_changed_again")
	}
	offer, err := decodeOffer(row.Offer)
	if err != nil {
		return nil, err
	}
	accepted := Allowlist(toolIndexOf(row, offer).OwnNames(in.Tools.Clean()))
	if accepted == nil {
		return slices.AppendSeq(Allowlist{}, maps.Keys(vetting.changes)), nil
	}
	for _, tool := range accepted {
		if vetting.Pending(tool) == "" {
			return nil, fault.Invalid("tools", "connection.no_change_to_accept", "Tool", fmt.Sprintf("%+.100q", tool))
		}
	}
	return accepted, nil
}
