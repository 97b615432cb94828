package rawjson

import "encoding/json"

// Edit changes part of a value and keeps the digits of the rest. It returns a value of another shape than it expects as
// it is.
type Edit func(json.RawMessage) json.RawMessage

func editAs[T any](change func(*T) (changed bool)) Edit {
	return func(raw json.RawMessage) json.RawMessage {
		var value T
		if Unmarshal(raw, &value) != nil || !change(&value) {
			return raw
		}
		edited, _ := Marshal(value) // It was read from JSON.
		return edited
	}
}

// Member edits one member of an object.
func Member(name string, edit Edit) Edit {
	return editAs(func(object *map[string]json.RawMessage) bool {
		value, has := (*object)[name]
		if has {
			(*object)[name] = edit(value)
		}
		return has
	})
}

// Without drops one member of an object.
func Without(name string) Edit {
	return editAs(func(object *map[string]json.RawMessage) bool {
		_, has := (*object)[name]
		delete(*object, name)
		return has
	})
}

// Each edits every item of an array.
func Each(edit Edit) Edit {
	return editAs(func(array *[]json.RawMessage) bool {
		for i, item := range *array {
			(*array)[i] = edit(item)
		}
		return len(*array) > 0
	})
}

// Text edits a string.
func Text(change func(string) string) Edit {
	return editAs(func(text **string) bool {
		if *text != nil {
			**text = change(**text)
		}
		return *text != nil
	})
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
