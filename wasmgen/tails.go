package wasmgen

type tailMerger struct{}

func (g *generator) mergeTails() {}
