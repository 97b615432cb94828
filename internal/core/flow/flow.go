// Package flow names the workflows and what passes through their histories: ids and states, never a secret, an
// argument or a result. Each process has a file, under the same name as in workflows and activities. Histories hold the
// names of workflows and activities, so those never change.
package flow

import (
	"regexp"
	"strings"
	"time"
)

// Wake is the one signal. It carries nothing: the workflow reads its row to learn what happened.
const Wake = "wake"

// Message asks for a workflow to be woken, and started if it is not running.
type Message struct {
	Workflow string
	// Subject is the id of the row that the workflow carries, and its only input.
	Subject string
}

// WorkflowID is the id of the one workflow that carries the subject, such as registry-sync/<subject>.
func (m Message) WorkflowID() string { return idPrefix(m.Workflow) + "/" + m.Subject }

// wordBoundary matches where a word of a name in camel case ends and the next begins.
var wordBoundary = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// idPrefix is a workflow's name in lower case, with hyphens between its words. Two workflows have shorter prefixes,
// which executions in flight depend on.
func idPrefix(workflow string) string {
	switch workflow {
	case AgentRun:
		return "run"
	case ResearchJob:
		return "research"
	}
	return strings.ToLower(wordBoundary.ReplaceAllString(workflow, "$1-$2"))
}

// Step is what a workflow learns from an activity that has taken its row as far as it can go for now.
type Step struct {
	Done bool
	// Wait is how long there is nothing to do, unless the workflow is woken.
	Wait time.Duration
}
