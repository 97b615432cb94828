// Package ui holds the components that the console's pages share. It knows nothing of any one feature.
package ui
