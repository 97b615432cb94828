// Package program runs built programs for tests, and checks what they print for defects.
package program
