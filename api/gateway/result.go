package gateway

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sluice/internal/call"
	"sluice/internal/rawjson"
)

// result is a reply whose members pass through the SDK as raw JSON, which keeps their digits and unknown fields.
type result struct {
	// ResultBase holds the _meta of Sluice and of the SDK.
	mcp.ResultBase
	members map[string]json.RawMessage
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
		if r.members[name], err = rawjson.Marshal(value); err != nil {
			break
		}
	}
	return r, err
}

// uncached says that a result is one caller's, and stale at once.
func (r *result) uncached(version string) *result {
	if version >= newEra && r.members["requestState"] == nil {
		r.members["ttlMs"], r.members["cacheScope"] = json.RawMessage(`0`), json.RawMessage(`"private"`)
	}
	return r
}

// about tells a program which durable call a result is about.
func (r *result) about(c call.Call) *result {
	if c.Durable {
		r.Meta = mcp.Meta{metaCall: callMeta{ID: c.ID, Status: c.Status, ApprovalURL: c.ApprovalURL}}
	}
	return r
}

// passOn fits a result from a server of either era to the client's.
func passOn(raw json.RawMessage, version string) (*result, error) {
	var members map[string]json.RawMessage
	err := rawjson.Unmarshal(raw, &members)
	for _, ours := range []string{"resultType", "requestState", "ttlMs", "cacheScope"} {
		delete(members, ours)
	}
	r := newResult(version)
	maps.Copy(r.members, members)
	return r, err
}

// toolResult is passOn for a tool's.
func toolResult(raw json.RawMessage, version string) (*result, error) {
	r, err := passOn(raw, version)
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

// MarshalJSON merges the server's _meta with ours. A server may not speak under Sluice's names.
func (r *result) MarshalJSON() ([]byte, error) {
	var theirs map[string]json.RawMessage
	if raw := r.members["_meta"]; rawjson.IsObject(raw) {
		if err := rawjson.Unmarshal(raw, &theirs); err != nil {
			return nil, err
		}
	}
	meta := map[string]any{}
	for name, value := range theirs {
		if !strings.HasPrefix(name, "sluice/") && name != mcp.MetaKeyServerInfo {
			meta[name] = value
		}
	}
	maps.Copy(meta, r.Meta)

	members := maps.Clone(r.members)
	delete(members, "_meta")
	if len(meta) > 0 {
		var err error
		// The SDK's types are written for this encoder.
		if members["_meta"], err = json.Marshal(meta); err != nil {
			return nil, err
		}
	}
	return rawjson.Marshal(members)
}
