// Package knowledge keeps what agents know: skills, context files, knowledge bases with their documents, and projects.
// The word for any of these is a material. A member gets only the materials that are shared with them, whether they ask
// for a material themselves or an agent does.
//
// Read material.go and kind.go first, for what all materials have in common. The steps of a document's intake
// are in intake.go, read.go and embed.go, and turn.go shares them out among organizations. A document is found in
// search.go. What an agent gets is in visible.go and tools.go.
//
// The folder is also a group. A package belongs in it if it prepares or searches what agents read. It may import
// gateway and the groups below gateway.
package knowledge
