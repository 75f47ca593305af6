package wasm

import "github.com/irwasm/irwasm/ir/feature"

const (
	featuresSection = "target_features"
	featureUsed     = '+'
	featureBanned   = '-'
	sharedMemory    = "shared-mem" // only ever banned
)

// AppendFeatures appends the custom section that says which features code uses, and
// whether it is unfit for a shared memory. If there is nothing to say, it appends none.
func AppendFeatures(b []byte, used feature.Set, oneThread bool) []byte {
	var entries []byte
	names := used.Names()
	count := len(names)
	for _, name := range names {
		entries = AppendName(append(entries, featureUsed), name)
	}
	if oneThread {
		entries, count = AppendName(append(entries, featureBanned), sharedMemory), count+1
	}
	if count == 0 {
		return b
	}
	return AppendCustom(b, featuresSection, append(AppendUleb(nil, uint64(count)), entries...))
}
