package text

// Tables that are asked at nearly every token, where a map takes a tenth of the time of reading.

// A wordTable maps a fixed set of keywords to T, and all other words to the zero T.
type wordTable[T any] [256]struct {
	word  string
	value T
}

func newWordTable[T any](words map[string]T) *wordTable[T] {
	table := new(wordTable[T])
	for word, value := range words {
		entry := &table[table.find(word)]
		entry.word, entry.value = word, value
	}
	return table
}

// find returns the place of a word, or else a free one.
func (table *wordTable[T]) find(word string) uint8 {
	var i uint8
	if n := len(word); n > 0 {
		i = word[0]*37 + word[n/2]*11 + word[n-1]*5 + uint8(n)
	}
	for table[i].word != "" && table[i].word != word {
		i++
	}
	return i
}

func (table *wordTable[T]) get(word string) T { return table[table.find(word)].value }

// A symbolTable maps names and numbers to *T.
type symbolTable[T any] struct {
	named    map[string]*T
	numbered map[int64]*T
}

func newSymbolTable[T any](expected int) symbolTable[T] {
	return symbolTable[T]{make(map[string]*T, expected), map[int64]*T{}}
}

func (table symbolTable[T]) get(s symbol) *T {
	if s.number == notNumber {
		return table.named[s.name]
	}
	return table.numbered[s.number]
}

// add reports false if the symbol was in the table already.
func (table symbolTable[T]) add(s symbol, value *T) bool {
	before := len(table.named) + len(table.numbered)
	if s.number == notNumber {
		table.named[s.name] = value
	} else {
		table.numbered[s.number] = value
	}
	return len(table.named)+len(table.numbered) > before
}
