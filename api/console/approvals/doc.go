// Package approvals is the inbox of calls that wait for a decision, the calls with an unknown outcome, and allowances.
package approvals
