// Package apptest runs Sluice for a test, and reaches it as its users do: over REST, MCP and the console's forms.
//
// An Instance is a running Sluice, a Client is one caller of it, and a Scene is an organization with a server and an
// agent. Each package of tests chooses in its TestMain how instances run: as processes with Main, or inside the test's
// own process with inprocess.Main.
//
// The types of replies are declared here, and not borrowed from the product, so that a renamed field fails a test.
package apptest
