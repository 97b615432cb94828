// Package assert holds the few assertions that tests share.
package assert
