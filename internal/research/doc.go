// Package research runs searches for leads as durable jobs, each under a cap of credits. A pipeline repeats a search on
// a schedule, once a person has approved it. Jobs and pipelines belong to the member who made them: anybody else is
// told that they do not exist.
//
// Read search.go first, which quotes a job and reserves its credits. Then page.go takes the job through its source's
// pages, and end.go charges for it. Pipelines begin in pipeline.go, and fire.go starts their scheduled runs.
//
// The folder is also a group. A package belongs in it if it finds leads or reads a source of them. It may import
// automation and the groups below automation.
package research
