// Package signin starts and ends sessions: by password, by single sign-on, or by a setup, invitation or reset link.
package signin
