// Package e2e has only tests: those of the whole compiler, through its public API.
package e2e
