// Package settings shows the organization's models, its credits and its audit log.
package settings
