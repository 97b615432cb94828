// Package knowledge keeps what agents know: skills, context files, knowledge bases with their documents, and projects.
// Together they are materials. A member gets none that is not shared with them, whether they ask for it or an agent does.
//
// The folder is also a group. A package belongs in it if it prepares or searches what agents read. It may import gateway
// and the groups below gateway.
package knowledge
