// Package page has what every handler of the console works with: the request, running operations as the person who
// sent it, forms and their refusals, paging, redirects, toasts, live updates, and the layout around each page.
package page
