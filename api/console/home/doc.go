// Package home is the first page: what waits for the member, what is down, and charts of calls and spend.
package home
