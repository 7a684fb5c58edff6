package terms_test

import (
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/plane/internal/search/terms"
)

func finds(query, text string) bool {
	q := terms.Parse(query)
	return len(q.Words) > 0 && len(q.Found(text)) == len(q.Words)
}

func TestWhatFindsWhat(t *testing.T) {
	for _, c := range [][2]string{
		{"exporting", "Exported sprites"}, {"cafe creme", "Café CRÈME"}, {"Café", "cafe\u0301"}, {"strasse", "Straße"}, {"lodz", "Łódź"},
		{"ΟΔΟΣ", "οδός"}, {"ещё", "ЕЩЕ"}, {"art-1042", "see docs/ART-1042.md"}, {"ART1042", "(ART–1042)"}, {"ＡＲＴ－１０４２", "ART-1042"},
		{"max_size", "maxSize"}, {"maxfilesize", "MaxFileSize"}, {"http server", "HTTPServer"}, {"javascript", "JavaScript"}, {"512", "512px"},
		{"image.resize", "calls image.resize twice"}, {"v1.2", "in v1.2.3"}, {"金曜日", "スタジオは金曜日に休み"}, {"猫", "黒猫です"},
		{"スタジオ", "ｽﾀｼﾞｵの場所"}, {"서울", "서울에서 만나요"}, {"PNG", "导出PNG文件"}, {"กรุงเทพ", "ไปกรุงเทพพรุ่งนี้"}, {"हिन्दी", "यह हिन्दी है"},
		{"スプライトの幅はいくつですか", "スプライトの幅は512です"}, {"导出PNG文件", "文件要导出为 png"},
		{"c#?", "in (C#)"}, {"the who", "The Who"}, {`"sprite" (size*) -wide:^`, "wide sprite size"}, {"what is the size", "size"},
	} {
		if !finds(c[0], c[1]) {
			t.Errorf("%q does not find %q", c[0], c[1])
		}
	}
	for _, c := range [][2]string{
		{"ART-1042", "ART-1043 and 1042"}, {"1.5", "15 and 1 or 5"}, {"がき", "かき"}, {"京都", "都の東京"}, {"हिन्दी", "हनद"}, {"C#", "plan C, in C++"}, {"IT policy", "policy"}, {"***", "***"},
	} {
		if finds(c[0], c[1]) {
			t.Errorf("%q finds %q", c[0], c[1])
		}
	}
}

func FuzzTerms(f *testing.F) {
	for _, seed := range []string{"", "a-", "-_./", "\u0301", "aB.c_9Z", "猫\u0301ー", "\xff", strings.Repeat("aB", 5000)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for term := range terms.Set(text) {
			if term == "" || len(term) > 80 {
				t.Errorf("%q gives the term %q", text, term)
			}
		}
		terms.Parse(text)
	})
}
