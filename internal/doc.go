// Package internal holds the wings, and the test of their order. docs/architecture.md describes them.
package internal
