// Package research searches for leads, and manages the pipelines that repeat a search and the sources of leads.
package research
