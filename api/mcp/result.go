package mcp

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/core/rawjson"
	"sluice/internal/gateway/call"
)

// result is a reply whose members pass through the SDK as raw JSON, which keeps their digits and unknown fields.
type result struct {
	// ResultBase holds the _meta of Sluice and of the SDK.
	mcp.ResultBase
	members map[string]json.RawMessage
	// serverInfo is set where the SDK does not add it.
	serverInfo json.RawMessage
}

func newResult(version string) *result {
	r := &result{members: map[string]json.RawMessage{}}
	if version >= newEra {
		r.members["resultType"] = json.RawMessage(`"complete"`)
	}
	return r
}

// resultOf encodes each member. The result is not nil, even with an error.
func resultOf(version string, members map[string]any) (r *result, err error) {
	r = newResult(version)
	for name, value := range members {
		r.members[name], err = rawjson.Marshal(value)
		if err != nil {
			break
		}
	}
	return r, err
}

// uncached tells a new-era client not to cache a result, or share it with another caller.
func (r *result) uncached(version string) *result {
	if version >= newEra && r.members["requestState"] == nil {
		r.members["ttlMs"] = json.RawMessage(`0`)
		r.members["cacheScope"] = json.RawMessage(`"private"`)
	}
	return r
}

// withCallMeta tells a program which durable call a result is about.
func (r *result) withCallMeta(c call.Call) *result {
	if c.Durable {
		r.Meta = mcp.Meta{metaCall: callMeta{ID: c.ID, Status: c.Status, ApprovalURL: c.ApprovalURL}}
	}
	return r
}

// adaptResult fits a result from a server of either era to the client's.
func adaptResult(raw json.RawMessage, version string) (*result, error) {
	r := newResult(version)
	return r, rawjson.EachMember(raw, func(name string, value json.RawMessage) {
		if !slices.Contains([]string{"resultType", "requestState", "ttlMs", "cacheScope"}, name) {
			r.members[name] = value
		}
	})
}

// toolResult is adaptResult for the result of a tool.
func toolResult(raw json.RawMessage, version string) (*result, error) {
	r, err := adaptResult(raw, version)
	if err != nil {
		return nil, err
	}
	members := r.members
	if content := members["content"]; len(content) == 0 || string(content) == "null" {
		r.members["content"] = json.RawMessage(`[]`)
	}
	// Old-era clients refuse a whole result whose structured content is not an object.
	if structured := members["structuredContent"]; version < newEra && structured != nil && !rawjson.IsObject(structured) {
		delete(r.members, "structuredContent")
		if string(r.members["content"]) == `[]` && string(structured) != "null" {
			r.members["content"], err = rawjson.Marshal(textContent(string(structured)))
			return r, err
		}
	}
	return r, nil
}

// MarshalJSON is for the SDK.
func (r *result) MarshalJSON() ([]byte, error) {
	parts, err := r.parts()
	return slices.Concat(parts...), err
}

// parts returns the result's JSON in pieces, without copying its members. The server's _meta is merged with Sluice's,
// without any key that belongs to Sluice.
func (r *result) parts() (_ [][]byte, err error) {
	meta := map[string]json.RawMessage{}
	// A _meta that is not an object is dropped.
	_ = rawjson.EachMember(r.members["_meta"], func(name string, value json.RawMessage) {
		if !strings.HasPrefix(name, "sluice/") && name != mcp.MetaKeyServerInfo {
			meta[name] = value
		}
	})
	if r.serverInfo != nil {
		meta[mcp.MetaKeyServerInfo] = r.serverInfo
	}
	for name, value := range r.Meta {
		// The SDK's types are written for this encoder.
		meta[name], err = json.Marshal(value)
		if err != nil {
			return nil, err
		}
	}
	delete(r.members, "_meta")
	if len(meta) > 0 {
		r.members["_meta"] = slices.Concat(rawjson.Splice(meta)...)
	}
	return rawjson.Splice(r.members), nil
}
