package llm

import (
	"bytes"
	"encoding/json"

	"sluice/internal/core/rawjson"
)

// reasoningDetails joins OpenRouter's reasoning, which streams in fragments but is signed, and taken back, as a whole.
type reasoningDetails []*reasoningDetail

type reasoningDetail struct {
	members members
	text    []byte
}

// streamedMember names the member that comes in fragments, for the types of detail that have one.
var streamedMember = map[string]string{"reasoning.text": "text", "reasoning.summary": "summary"}

// add takes a chunk's list of fragments, and returns the size of their text.
func (details *reasoningDetails) add(list json.RawMessage) (size int) {
	var fragments []members
	if list == nil || rawjson.Unmarshal(list, &fragments) != nil {
		return 0
	}
	for _, fragment := range fragments {
		if n := len(*details); n == 0 || !(*details)[n-1].continuesIn(fragment) {
			*details = append(*details, &reasoningDetail{members: members{}})
		}
		last := (*details)[len(*details)-1]
		text := stringIn(fragment[streamedMember[stringIn(fragment["type"])]])
		last.text, size = append(last.text, text...), size+len(text)
		for name, value := range fragment {
			if last.members[name] == nil || !absent(value) && string(value) != `""` {
				last.members[name] = value
			}
		}
	}
	return size
}

func (d *reasoningDetail) continuesIn(fragment members) bool {
	kind := stringIn(fragment["type"])
	signed := stringIn(d.members["signature"]) != ""
	return streamedMember[kind] != "" && kind == stringIn(d.members["type"]) &&
		bytes.Equal(fragment["index"], d.members["index"]) && !signed
}

func (details *reasoningDetails) joined() []json.RawMessage {
	var list []json.RawMessage
	for _, d := range *details {
		if name := streamedMember[stringIn(d.members["type"])]; name != "" {
			d.members[name], _ = rawjson.Marshal(string(d.text)) // A string always encodes.
		}
		raw, _ := rawjson.Marshal(d.members) // It was read from JSON.
		list = append(list, raw)
	}
	return list
}

// stringIn is empty for JSON that is not a string.
func stringIn(raw json.RawMessage) (text string) {
	if raw != nil {
		_ = rawjson.Unmarshal(raw, &text)
	}
	return text
}
