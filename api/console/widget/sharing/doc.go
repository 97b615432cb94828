// Package sharing is the form that says who may use a connection, an agent or a material.
package sharing
