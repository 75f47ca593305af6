//go:build !unix

package files

func mapLarge(string) []byte { return nil }
