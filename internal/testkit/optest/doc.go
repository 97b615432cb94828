// Package optest can attempt every operation of the API as any caller. Its table of rules says who should succeed, and
// the tests of REST, of the platform's tools and of the console all check the product against it.
package optest
