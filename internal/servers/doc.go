// Package servers holds the outside services that an organization connects: MCP servers with their sign-ins, tokens and
// health, the catalog that lists them, and models.
//
// A package belongs here if it sets up or watches such a service. It may import org and the groups below org.
package servers
