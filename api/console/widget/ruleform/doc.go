// Package ruleform is the part of a form that edits and tries the rules and approvers of a binding or a connection.
package ruleform
