package knowledge

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api/record"
)

func TestOnlyCheckedCitationsAreLinks(t *testing.T) {
	for answer, want := range map[string]string{
		"No number.":                        "No number.",
		"[1] and [2][1].":                   "<[1]> and <[2]><[1]>.",
		"Both [1, 2], not 1.":               "Both [<1>, <2>], not 1.",
		"[0] [3] [4] [9999999999999999999]": "[0] [3] [4] [9999999999999999999]",
	} {
		var got strings.Builder
		for _, r := range runs(record.Advice{Answer: answer, Citations: []int{0, 1, 2, 4}, Passages: make([]record.Retrieved, 3)}) {
			if r.cites > 0 {
				r.text = fmt.Sprintf("<%s>", r.text)
			}
			got.WriteString(r.text)
		}
		if got.String() != want {
			t.Errorf("got %q, want %q", got.String(), want)
		}
	}
}
