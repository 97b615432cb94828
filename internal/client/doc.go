// Package client holds the protocols that Sluice speaks to other services: MCP, OAuth and the models' APIs. All of them
// send through egress, the address guard.
//
// A package belongs here if it talks to the outside and stores nothing. It may import core.
package client
