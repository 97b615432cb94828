// Sluice-engine runs Postgres and Temporal for one data folder, until its standard input closes or it is signalled.
//
// It writes one line of JSON with the servers' addresses to standard output once they can be used, and one with the
// key "error" if it fails. Its log goes to standard error, as JSON too.
package main
