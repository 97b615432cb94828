// Package notifications shows a member's notifications and their settings, and the organization's webhooks.
package notifications
