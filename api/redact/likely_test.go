package redact_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api/redact"
)

func TestLikelyFindsSecrets(t *testing.T) {
	// The secret is between the guillemets.
	for _, marked := range []string{
		"password = «hunter22»",
		"DB_PASSWORD=«swordfish»",
		"DB_PASSWORD=«ab(9x$Qr»",
		`export ADMIN_PASSWORD="«two words»"`,
		"SMTP_PASS=«k3yb0ard»",
		"JWT_SECRET=«supersecret»",
		"aws_secret_access_key = «wJalr/K7MDENG+bPxRfiCY»",
		"  client_secret: «9f8e7d6c5b4a» # rotate",
		`{"user":"ann","password":"«swordfish»","port":1}`,
		`apiKey := "«qZxWvuTsRqPoNmLk»"`,
		`password: str = '«P@ssword»'`,
		"The password is «Tr0ub4dor&3».",
		"The password for the staging server is `«swordfish»`, says Ann.",
		"**Password:** «correct-horse-battery-staple»",
		"password: «12345678»",
		"run --token=«abc123def456» now",
		"密码：«hunter22»。",
		"パスワードは«hunter22»です",
		"postgres://ann:«s3cret»@db/x",
		"Authorization: Bearer «abc.def»",
		"charge with «sk_" + "live_" + strings.Repeat("a1", 12) + "»",
		"APP_KEY=«base64:" + strings.Repeat("a1", 20) + "=»",
		"run mysql -uroot -p«S3cretpw» shop",
		"docker login -u bob -p «Xk29fLq0zP» && docker push app",
		"curl -s -u bob:«pa55word» example.com",
		"sshpass -p «sshpw1» ssh host",
		"token: «ghp_" + strings.Repeat("a1", 20) + "»",
		`"key": "«-----BEGIN PRIVATE KEY-----\nMIIE\nabc=\n-----END PRIVATE KEY-----»\n"`,
	} {
		before, rest, _ := strings.Cut(marked, "«")
		secret, after, _ := strings.Cut(rest, "»")
		want := before + redact.Mark + after
		if got, lines := redact.Likely(before + secret + after); got != want || len(lines) != 1 {
			t.Errorf("%s became %q, at lines %v", marked, got, lines)
		}
		if _, lines := redact.Likely(want); len(lines) > 0 {
			t.Errorf("%q still has a secret", want)
		}
	}
}

func TestLikelyLeavesCodeAndProse(t *testing.T) {
	for _, text := range []string{
		"mysql --port 3306 -p shop", "docker login -u bob -p $TOKEN", "curl -u bob:password example.com", "SORT_KEY=name",
		"token := strings.TrimSpace(x)", "token = tokens[i1]", "secret = cfg.OAuth2.Secret", "token := base64Token",
		"password: string", "secret: Uint8Array", "Password: userPassword,", "login(password=password)", "token: 31536000",
		"PASSWORD=$DB_PASSWORD", "PASSWORD=${PW1}", "token: ${{ secrets.TOKEN }}", "SECRET=$(cat f1)", "TOKEN=", "API_KEY=<key-1>",
		"API_KEY=your-api-key-here", "password: ********", "DB_PASSWORD=changeme", "API_KEY=sk-xxxxxxxx1", "secret: /run/secrets/db1",
		`"password": "Password"`, `"password": "パスワードを入力"`, `token = "access_token"`, "max_tokens: 4096", `"bad token: %v\nBody: %s"`,
		"The password is required.", "The token is base64-encoded.", "The secret is 32-bytes long.", "The secret is consistency.",
		"postgres://user:${PASSWORD}@db", "Authorization: Bearer YOUR_TOKEN",
		"A key starts with -----BEGIN PRIVATE KEY----- and has lines.\nThis stays.",
	} {
		if got, lines := redact.Likely(text); got != text || len(lines) > 0 {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestLikelyKeepsLineNumbers(t *testing.T) {
	body := strings.Repeat("Ab3/", 16) + "\n"
	got, lines := redact.Likely("a\n-----BEGIN RSA PRIVATE KEY-----\nDEK-Info: AES-128-CBC,0F\n\n" + body + "AA==\n-----END RSA PRIVATE KEY-----\n" +
		"pwd=hunter22\n-----BEGIN PRIVATE KEY-----\n" + body + "It was cut off.")
	if want := "a\n[redacted]\n\n\n\n\n\npwd=[redacted]\n[redacted]\n\nIt was cut off."; got != want || !slices.Equal(lines, []int{2, 8, 9}) {
		t.Errorf("got %q, at lines %v", got, lines)
	}
}

func TestColumn(t *testing.T) {
	for _, c := range []struct {
		heading, cell string
		secret        bool
	}{
		{"Password", "two words", true},
		{"Admin passwords (old)", "swordfish", true},
		{"API Key", "abcdefgh", true},
		{"Token", "a1b2c3d4e5", true},
		{"Password", "required", false},
		{"Password changed", "2027-01-01", false},
		{"Secret", "a room behind the falls", false},
		{"Token", "color.blue.500", false},
		{"Tokens", "31536000", false},
		{"Key", "ART-1234", false},
	} {
		if test := redact.Column(c.heading); (test != nil && test(c.cell)) != c.secret {
			t.Errorf("%+v is not so", c)
		}
	}
}
