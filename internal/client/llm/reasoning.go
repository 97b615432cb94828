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
		detail := details.detailFor(fragment)
		textMember := streamedMember[stringIn(fragment["type"])]
		text := stringIn(fragment[textMember])
		detail.text = append(detail.text, text...)
		size += len(text)
		// A later fragment's value replaces an earlier one, unless it is empty.
		for name, value := range fragment {
			isEmpty := absent(value) || string(value) == `""`
			if detail.members[name] == nil || !isEmpty {
				detail.members[name] = value
			}
		}
	}
	return size
}

// detailFor returns the last detail if a fragment continues it, and otherwise starts a new one.
func (details *reasoningDetails) detailFor(fragment members) *reasoningDetail {
	if count := len(*details); count > 0 && (*details)[count-1].continuesIn(fragment) {
		return (*details)[count-1]
	}
	detail := &reasoningDetail{members: members{}}
	*details = append(*details, detail)
	return detail
}

func (d *reasoningDetail) continuesIn(fragment members) bool {
	kind := stringIn(fragment["type"])
	isStreamed := streamedMember[kind] != ""
	isSameDetail := kind == stringIn(d.members["type"]) && bytes.Equal(fragment["index"], d.members["index"])
	isSigned := stringIn(d.members["signature"]) != ""
	return isStreamed && isSameDetail && !isSigned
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
