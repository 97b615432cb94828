// Package durability kills and restarts sluice while it has work under way.
package durability
