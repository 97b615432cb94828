package rawjson

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Edit changes part of a value. The rest keeps its order and every digit, and a value in which nothing changes keeps
// its very bytes. So does a value of another shape than the edit expects.
//
// An edit of a member or of an item returns nil to remove it.
type Edit func(json.RawMessage) json.RawMessage

// Members edits every member of an object. A name that the object repeats is edited each time.
func Members(edit func(name string, value json.RawMessage) json.RawMessage) Edit {
	return func(object json.RawMessage) json.RawMessage {
		var kept []member
		changed := false
		err := EachMember(object, func(name string, value json.RawMessage) {
			edited := edit(name, value)
			changed = changed || !bytes.Equal(edited, value)
			if edited != nil {
				kept = append(kept, member{name, edited})
			}
		})
		if err != nil || !changed {
			return object
		}
		return joinMembers(kept)
	}
}

// Member edits one member of an object, if the object has it. If the name is repeated, only the last member with it
// stays, so that no reader can take another one for the edited one.
func Member(name string, edit Edit) Edit {
	return func(object json.RawMessage) json.RawMessage {
		members, err := splitMembers(object)
		last := lastIndex(members, name)
		if err != nil || last < 0 {
			return object
		}
		edited := edit(members[last].value)
		isRepeated := lastIndex(members[:last], name) >= 0
		if !isRepeated && bytes.Equal(edited, members[last].value) {
			return object
		}

		var kept []member
		for i, m := range members {
			if m.name != name {
				kept = append(kept, m)
			} else if i == last && edited != nil {
				kept = append(kept, member{name, edited})
			}
		}
		return joinMembers(kept)
	}
}

// Without removes one member of an object.
func Without(name string) Edit {
	return Member(name, func(json.RawMessage) json.RawMessage { return nil })
}

// Default adds a member at the end of an object that lacks it.
func Default(name string, value json.RawMessage) Edit {
	return func(object json.RawMessage) json.RawMessage {
		members, err := splitMembers(object)
		if err != nil || lastIndex(members, name) >= 0 {
			return object
		}
		return joinMembers(append(members, member{name, value}))
	}
}

// Set gives a member of an object a value, whether or not the object has the member.
func Set(name string, value json.RawMessage) Edit {
	replace := func(json.RawMessage) json.RawMessage { return value }
	return All(Member(name, replace), Default(name, value))
}

// Each edits every item of an array.
func Each(edit Edit) Edit {
	return func(array json.RawMessage) json.RawMessage {
		var kept [][]byte
		changed := false
		err := EachItem(array, func(item json.RawMessage) bool {
			edited := edit(item)
			changed = changed || !bytes.Equal(edited, item)
			if edited != nil {
				kept = append(kept, edited)
			}
			return true
		})
		if err != nil || !changed {
			return array
		}
		return slices.Concat([]byte("["), bytes.Join(kept, []byte(",")), []byte("]"))
	}
}

// Text edits a string.
func Text(change func(string) string) Edit {
	return func(raw json.RawMessage) json.RawMessage {
		var text *string
		if Unmarshal(raw, &text) != nil || text == nil {
			return raw
		}
		changed := change(*text)
		if changed == *text {
			return raw
		}
		return appendQuoted(nil, changed)
	}
}

// All makes edits one after another.
func All(edits ...Edit) Edit {
	return func(raw json.RawMessage) json.RawMessage {
		for _, edit := range edits {
			raw = edit(raw)
		}
		return raw
	}
}

type member struct {
	name  string
	value json.RawMessage
}

func splitMembers(object json.RawMessage) ([]member, error) {
	var members []member
	err := EachMember(object, func(name string, value json.RawMessage) {
		members = append(members, member{name, value})
	})
	return members, err
}

// lastIndex returns -1 if no member has the name.
func lastIndex(members []member, name string) int {
	for i, m := range slices.Backward(members) {
		if m.name == name {
			return i
		}
	}
	return -1
}

func joinMembers(members []member) json.RawMessage {
	object := []byte("{")
	for i, m := range members {
		if i > 0 {
			object = append(object, ',')
		}
		object = appendQuoted(object, m.name)
		object = append(object, ':')
		object = append(object, m.value...)
	}
	return append(object, '}')
}
