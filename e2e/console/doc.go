// Package console tests the console of a built sluice, in Chromium and over plain HTTP.
package console
