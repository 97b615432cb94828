// Package modelserver is a scripted language model on loopback. It streams in OpenAI's and Anthropic's wire formats,
// and refuses the requests that they refuse.
package modelserver
