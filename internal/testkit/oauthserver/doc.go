// Package oauthserver is a scriptable OAuth authorization server on loopback, with the MCP servers that it protects.
// It shares no code with Sluice's own client, so that it can judge it.
package oauthserver
