// Package vault seals secrets for storage, each under a data key of its own and readable only in the place that it was
// sealed for.
package vault
