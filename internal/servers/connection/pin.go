package connection

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/google/uuid"

	"sluice/internal/client/mcp"
	"sluice/internal/core/rawjson"
	"sluice/internal/core/store"
	"sluice/internal/core/store/db"
)

// maxNoticesPerTool is how many versions of one tool are announced until a change is accepted. A server may reword a
// tool at every check.
const maxNoticesPerTool = 3

// pins holds the accepted definition of each tool, in the form that pinOf gives. Its JSON is a stored format.
type pins map[string]json.RawMessage

// pinOf returns a tool's definition in canonical form, without its _meta, which no model is shown.
func pinOf(tool mcp.Tool) json.RawMessage {
	// The definition has been parsed already, so this cannot fail.
	definition, _ := rawjson.Canonical(rawjson.Without("_meta")(tool.Definition))
	return definition
}

// pendingChange records that an offered tool differs from its pin. Its JSON is a stored format.
type pendingChange struct {
	// Digest is the SHA-256 of the offered definition.
	Digest string `json:"digest"`
	// WasReadOnly is what the pinned definition said.
	WasReadOnly bool `json:"was_read_only,omitzero"`
	// Notices counts the versions of the tool that have been announced.
	Notices int `json:"told"`
}

// Vetting is how far Sluice trusts a server's tools, whatever the server says of them now. It consists of the
// connection's controls and the changes that nobody has accepted yet.
type Vetting struct {
	Controls
	changes map[string]pendingChange
}

func vettingOf(row *db.Connection) (Vetting, error) {
	controls, err := controlsOf(row)
	if err != nil {
		return Vetting{}, err
	}
	vetting := Vetting{Controls: controls}
	if row.ToolChanges == nil {
		return vetting, nil
	}
	if err := rawjson.Unmarshal(row.ToolChanges, &vetting.changes); err != nil {
		return Vetting{}, fmt.Errorf("read the tool changes of connection %s: %w", row.ID, err)
	}
	return vetting, nil
}

// Vet returns the tool with ReadOnly set to what Sluice believes. An override wins over the server's hint, and a
// changed tool is read-only only if its accepted definition was too.
func (v *Vetting) Vet(tool mcp.Tool) mcp.Tool {
	if readOnly, overridden := v.ReadOnlyOverrides[tool.Name]; overridden {
		tool.ReadOnly = readOnly
		return tool
	}
	if change, changed := v.changes[tool.Name]; changed {
		tool.ReadOnly = tool.ReadOnly && change.WasReadOnly
	}
	return tool
}

// Pending says what happens to a tool whose change has not been accepted. It is empty for any other tool.
func (v *Vetting) Pending(tool string) OnChange {
	if _, changed := v.changes[tool]; changed {
		return v.OnToolChange
	}
	return ""
}

// toolState is everything that is stored about a connection's tools.
type toolState struct {
	// offer is nil until the server has been listed.
	offer   *Offer
	vetting Vetting
	// pins is nil until the first listing has been pinned.
	pins pins
}

func readToolState(ctx context.Context, q *db.Queries, row *db.Connection) (toolState, error) {
	offer, err := decodeOffer(row.Offer)
	if err != nil {
		return toolState{}, err
	}
	vetting, err := vettingOf(row)
	if err != nil {
		return toolState{}, err
	}
	state := toolState{offer: offer, vetting: vetting}
	column, err := q.ToolPins(ctx, row.ID)
	if store.NoRows(err) {
		return state, nil
	}
	if err != nil {
		return toolState{}, fmt.Errorf("read the tool pins: %w", err)
	}
	if err := rawjson.Unmarshal(column, &state.pins); err != nil {
		return toolState{}, fmt.Errorf("decode the tool pins: %w", err)
	}
	return state, nil
}

// pendingTools lists the offered tools whose change has not been accepted.
func (state toolState) pendingTools() []mcp.Tool {
	if state.offer == nil {
		return nil
	}
	var pending []mcp.Tool
	for _, tool := range state.offer.Tools {
		if state.vetting.Pending(tool.Name) != "" {
			pending = append(pending, tool)
		}
	}
	return pending
}

// comparison is the result of comparing the offered tools with their pins.
type comparison struct {
	pins        pins
	pinsChanged bool
	changes     map[string]pendingChange
	// toAnnounce names the tools that have changed in a way that nobody has been notified of.
	toAnnounce []string
}

// compare pins the offered tools that accept picks, and finds how the others differ from their pins. At the first
// check, when there are no pins yet, it pins every tool.
func (state toolState) compare(accept func(tool string) bool) comparison {
	isFirstCheck := state.pins == nil
	result := comparison{pins: pins{}, pinsChanged: isFirstCheck, changes: map[string]pendingChange{}}
	maps.Copy(result.pins, state.pins)

	for _, tool := range state.offer.Tools {
		definition := pinOf(tool)
		if bytes.Equal(definition, result.pins[tool.Name]) {
			continue
		}
		if isFirstCheck || accept(tool.Name) {
			result.pins[tool.Name] = definition
			result.pinsChanged = true
			continue
		}
		accepted, _ := mcp.ParseTool(result.pins[tool.Name]) // A new tool has no pin, and so was not read-only.
		earlier := state.vetting.changes[tool.Name]
		change := pendingChange{
			Digest:      fmt.Sprintf("%x", sha256.Sum256(definition)),
			WasReadOnly: accepted.ReadOnly,
			Notices:     earlier.Notices,
		}
		if change.Digest != earlier.Digest && change.Notices < maxNoticesPerTool {
			change.Notices++
			result.toAnnounce = append(result.toAnnounce, tool.Name)
		}
		result.changes[tool.Name] = change
	}
	return result
}

// updatePins compares the tools of a locked connection with their pins, and stores the new pins and the pending
// changes. It returns the tools whose change should be announced.
func updatePins(
	ctx context.Context, tx *store.Tx, row *db.Connection, accept func(tool string) bool,
) ([]string, error) {
	state, err := readToolState(ctx, tx.Queries, row)
	if err != nil {
		return nil, err
	}
	if state.offer == nil {
		return nil, nil
	}
	result := state.compare(accept)
	if result.pinsChanged {
		column, _ := rawjson.Marshal(result.pins) // Pins are read from JSON, so they can be encoded.
		if err := tx.SetToolPins(ctx, row.ID, column); err != nil {
			return nil, fmt.Errorf("store the tool pins: %w", err)
		}
	}
	if !maps.Equal(result.changes, state.vetting.changes) {
		column, _ := rawjson.Marshal(result.changes) // A pendingChange can always be encoded.
		tx.ChangesAuthorityThrough(row)
		if err := tx.SetToolChanges(ctx, column, row.ID); err != nil {
			return nil, fmt.Errorf("store the tool changes: %w", err)
		}
	}
	return result.toAnnounce, nil
}

// recordToolChanges runs after a new offer has been stored. It has the caches take up the offer, records which tools
// have changed, and announces them.
func (s *Service) recordToolChanges(ctx context.Context, tx *store.Tx, id uuid.UUID) error {
	row, err := tx.Connection(ctx, id)
	if err != nil {
		return fmt.Errorf("read the connection: %w", err)
	}
	tx.ChangesAuthorityThrough(&row)
	acceptNone := func(string) bool { return false }
	changed, err := updatePins(ctx, tx, &row, acceptNone)
	if err != nil {
		return err
	}
	if len(changed) == 0 {
		return nil
	}
	return s.notifyToolsChanged(ctx, tx, &row, changed)
}
