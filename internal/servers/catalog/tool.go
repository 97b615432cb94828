package catalog

import (
	"encoding/json"

	"sluice/internal/core/rawjson"
	"sluice/internal/core/secreturl"
)

// redactForModel edits the JSON of a search's results before a model sees it.
var redactForModel = rawjson.Member("items", rawjson.Each(maskOwnURL))

// maskOwnURL masks a URL that someone in the organization has entered, since it may carry a key.
func maskOwnURL(raw json.RawMessage) json.RawMessage {
	var entry Entry
	if rawjson.Unmarshal(raw, &entry) == nil && entry.HasPublicURL() {
		return raw
	}
	return rawjson.Member("url", rawjson.Text(secreturl.Mask))(raw)
}
