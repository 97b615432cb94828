// Package agents lists agents and has the builder, which edits, publishes and tries them. It also has the first-run
// guide, which builds an organization's first agent.
package agents
