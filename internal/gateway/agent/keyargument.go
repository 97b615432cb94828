package agent

import (
	"encoding/json"

	"sluice/internal/core/rawjson"
)

const keyArgumentDescription = `"Leave this out. The gateway fills in an idempotency key."`

// withOptionalKey edits a tool's input schema to tell callers that they need not give its idempotency argument. A
// model that had to make up a key might use it for two calls, and the server would then skip the second.
func withOptionalKey(schema json.RawMessage, argument string) json.RawMessage {
	dropArgument := func(item json.RawMessage) json.RawMessage {
		var name string
		if rawjson.Unmarshal(item, &name) == nil && name == argument {
			return nil
		}
		return item
	}
	describe := rawjson.Set("description", json.RawMessage(keyArgumentDescription))
	edit := rawjson.All(
		rawjson.Member("required", rawjson.Each(dropArgument)),
		rawjson.Member("properties", rawjson.Member(argument, describe)),
	)
	return edit(schema)
}
