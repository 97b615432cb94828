package connection

import (
	"encoding/json"
	"fmt"

	"sluice/internal/client/mcp"
	"sluice/internal/core/op"
	"sluice/internal/core/rawjson"
)

// Offer is what a server said about itself at its last good check.
type Offer struct {
	Instructions string
	Tools        []mcp.Tool
	// Problems says why Tools may lack something.
	Problems []string
	// Unconfirmed names the tools that stand from an earlier check, because the last one broke off before them.
	Unconfirmed []string
}

// storedOffer is the format of the column.
type storedOffer struct {
	Instructions string            `json:"instructions"`
	Tools        []json.RawMessage `json:"tools"`
	Problems     []string          `json:"problems"`
	Unconfirmed  []string          `json:"unconfirmed,omitzero"`
}

// encodeOffer takes the earlier offer, or nil, so that a failed page does not pass for tools being withdrawn.
func encodeOffer(server *mcp.Server, earlier *Offer) ([]byte, error) {
	stored, listed := storedOffer{Instructions: server.Instructions, Problems: server.Problems}, map[string]bool{}
	for _, tool := range server.Tools {
		stored.Tools, listed[tool.Name] = append(stored.Tools, tool.Definition), true
	}
	if server.Interrupted && earlier != nil {
		for _, tool := range earlier.Tools {
			if !listed[tool.Name] && len(stored.Tools) < mcp.MaxTools {
				stored.Tools, stored.Unconfirmed = append(stored.Tools, tool.Definition), append(stored.Unconfirmed, tool.Name)
			}
		}
	}
	return rawjson.Marshal(stored)
}

// decodeOffer returns nil for a server that has never been listed.
func decodeOffer(column []byte) (*Offer, error) {
	if column == nil {
		return nil, nil
	}
	var stored storedOffer
	if err := rawjson.Unmarshal(column, &stored); err != nil {
		return nil, fmt.Errorf("read a stored list of tools: %w", err)
	}
	offer := &Offer{Instructions: stored.Instructions, Problems: stored.Problems, Unconfirmed: stored.Unconfirmed}
	for _, definition := range stored.Tools {
		// A later release may refuse a tool that an earlier one stored. That costs only the tool.
		if tool, err := mcp.ParseTool(definition); err == nil {
			offer.Tools = append(offer.Tools, tool)
		}
	}
	return offer, nil
}

// ServerTool is a tool under its server's own name.
type ServerTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	ReadOnly    bool   `json:"read_only" doc:"The server's hint, unless that is overruled, or has not been accepted yet."`
	Changed     bool   `json:"changed,omitzero" doc:"Whether it is new or changed, and not accepted yet. Under block, its description is then left out."`
}

// Describe is tools as a list shows them.
func (v *Vetting) Describe(tools []mcp.Tool) []ServerTool {
	return op.Map(tools, func(tool mcp.Tool) ServerTool {
		if v.Pending(tool.Name) == BlockChanged {
			tool.Description = ""
		}
		return ServerTool{Name: tool.Name, Description: tool.Description, ReadOnly: v.Vet(tool).ReadOnly, Changed: v.Pending(tool.Name) != ""}
	})
}
