// Package research runs searches for leads as durable jobs under a cap of credits, and has them recur as pipelines once
// a person has approved that. Each belongs to the member who made it, and to nobody else is there such a thing.
//
// The folder is also a group. A package belongs in it if it finds leads or reads a source of them. It may import
// automation and the groups below automation.
package research
