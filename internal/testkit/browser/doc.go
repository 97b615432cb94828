// Package browser drives Chromium for tests of the console. It is apart from apptest so that other tests do not link it.
package browser
