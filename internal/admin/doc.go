// Package admin holds what an operator does to a whole deployment or organization: backups, the master key, retention,
// configuration files, personal data and starting the embedded engine.
//
// A package belongs here if it works across the features. It may import every other group of features.
package admin
