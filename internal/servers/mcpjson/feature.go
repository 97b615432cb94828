package mcpjson

import "sluice/internal/core/feature"

// Feature lists what this package adds to Sluice. It has no service, since it acts through the operations on connections.
func Feature() feature.Feature {
	return feature.Feature{
		Name:       "mcpjson",
		Operations: register,
	}
}
