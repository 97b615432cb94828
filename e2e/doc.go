// Package e2e tests the sluice program from outside: real processes on real Postgres and Temporal, reached over HTTP.
//
// The tests run .tools/bin/sluice-race, which make test builds. SLUICE_TEST_BINARY names another build, which needs
// sluice-engine beside it. The files named harness_* hold what the tests stand on.
package e2e
