// Package chat shows conversations with agents, and the page of a single run. Both follow a run as it goes.
package chat
