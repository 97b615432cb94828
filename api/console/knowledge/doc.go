// Package knowledge manages materials: knowledge bases and their documents, skills, context files and projects.
package knowledge
