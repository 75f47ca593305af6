package ldflags

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// mostResponseFiles stops files that name each other.
const mostResponseFiles = 1000

// Expand replaces each argument @FILE by the arguments in that file, which may name further ones.
func Expand(args []string) ([]string, error) {
	var expanded []string
	for files := 0; len(args) > 0; {
		path, isFile := strings.CutPrefix(args[0], "@")
		text, err := []byte(nil), error(nil)
		if isFile {
			text, err = os.ReadFile(path)
		}
		switch {
		case !isFile, os.IsNotExist(err): // a name may start with @
			expanded, args = append(expanded, args[0]), args[1:]
		case err != nil:
			return nil, err
		case files == mostResponseFiles:
			return nil, fmt.Errorf("%s: more than %d response files; does one name itself?", path, files)
		default:
			args, files = slices.Concat(split(string(text)), args[1:]), files+1
		}
	}
	return expanded, nil
}

// split reads words as GNU's tools do: either quote protects blanks, and a backslash protects anything, anywhere.
func split(text string) (words []string) {
	var (
		word   []byte
		quote  byte
		inWord bool
	)
	text = strings.TrimPrefix(text, "\uFEFF") + "\n"
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+2 < len(text):
			i++
			word, inWord = append(word, text[i]), true
		case c == quote && quote != 0:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case i < len(text)-1 && (quote != 0 || strings.IndexByte(" \t\r\n", c) < 0):
			word, inWord = append(word, c), true
		case inWord:
			words, word, inWord = append(words, string(word)), word[:0], false
		}
	}
	return words
}

// Quote returns the content of a response file that holds args.
func Quote(args []string) string {
	var b strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for _, arg := range args {
		b.WriteString(`"` + escape.Replace(arg) + "\"\n")
	}
	return b.String()
}
