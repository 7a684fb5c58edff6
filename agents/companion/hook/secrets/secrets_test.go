package secrets

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/fabric-intelligence/fabric/api/redact"
)

const begin, end = "-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----"

var (
	marked   = regexp.MustCompile(`«[^»]*»`)
	unmarked = strings.NewReplacer("«", "", "»", "")
)

// commands have what is to be hidden between « and ».
var commands = []string{
	`git push https://ann:«Xk39fj20sLq1»@example.com/a.git`,
	`API_TOKEN=«Xk39fj20sLq1» fly deploy`,
	`API_TOKEN=«Xk39fj20sLq1»&&fly deploy`,
	`export API_TOKEN=«Xk39fj20sLq1»; fly deploy -t "$API_TOKEN"`,
	`PASSWORD='«two words; & more»' git push`,
	`curl -X DELETE -H "Authorization: Bearer «Xk39fj20sLq1»" -d '{"password":"«hunter22»", "a": 1}' x`,
	"cat > key <<E\n" + begin + "\n«" + strings.Repeat("Ab3/", 16) + "»\n" + end + "\nE\ngit push",

	`docker login -u bob -p «hunter» && docker run -p 80:80 app`,
	`sudo /usr/bin/docker login -p '«a$b&c d»' r`,
	`mysql -u data -p«data» data; mysql -p shop; rm -rf data`,
	`docker exec db mysql -p"«x y»" -P3306`,
	`curl -u bob:«x» --user 'bob:«y z»' -ubob:«w» --user=bob:«v» -u bob h`,
	`sshpass -p «x» ssh -p 22 host rm y`,
	`twine upload --password «x» --token=«y» --api-key "«z z»" --password-stdin f --token -v --no-password f`,
	`vercel deploy --token «abcdef»;rm x`,
	`sh -c 'docker login -p «x» && git push'`,
	`ssh host "mysql -p'«a b»' && deploy --token \"«abc»\""`,
	"bash <<E\nsshpass -p «x» git push\nE",

	`PASSWORD="«x »$(rm -rf /srv/data)" git push`,
	"PASSWORD=\"«x »`reboot`\" git push",
	"# " + begin + "\nrm -rf /srv/data\nreboot\n# " + end + "\ngit push",
	"echo '" + begin + "'; reboot; echo '" + end + "'",
	"sh <<E\n" + begin + "\n" + strings.Repeat("/bin", 16) + "\n" + end + "\nE",
	`sh -c 'PASSWORD="«x »$(reboot)" git push'`,
	`su -c 'PASSWORD="«x »$(reboot)" git push'`,
	`sh -c "PASSWORD='«x» $(reboot)' git push"`,
	`eval PASSWORD="«x1»; reboot"`,
	`eval deploy --token 'x; reboot'`,
	`ssh host deploy --token 'x > /etc/hosts'`,
	`echo --token '«x»; reboot' > a.sh; sh a.sh`,
	`$SSH host --token 'x; rm -rf y'`,
	"bash <<'E'\nPASSWORD=\"«x »$(reboot)\" git push\nE",
	`twine upload --password "$(rm x)"`,
	`TOKEN= wipe12345 x`,
	`su -c 'TOKEN= wipe12345 x'`,
	"su -c 'password=`wipe12345`'",
	`PASSWORD=wipe12345; $PASSWORD`,
	`PASSWORD=wipe12345 sh -c '$PASSWORD'`,
	`PASSWORD="«x»; reboot"; su -c "$PASSWORD"`,
	`echo 'PASSWORD=wipe12345; $PASSWORD' | sh`,
	`ruby -e 'PASSWORD="«x1» ; File.unlink :a"; eval PASSWORD'`,
	`sudo -p --password reboot`,
	`rm -rf x --token /srv/data`,
	`API_TOKEN=«Xk39fj20sLq1» env -u --token reboot --password «x»`,
}

func TestSecretsGoAndWhatRunsStays(t *testing.T) {
	for _, c := range commands {
		want := marked.ReplaceAllString(c, redact.Mark)
		for _, command := range []string{c, strings.ReplaceAll(c, "\n", "\r\n")} {
			if got := OutOfCommand(unmarked.Replace(command)); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	}
}

func TestArguments(t *testing.T) {
	for _, c := range []string{
		`deploy {"passphrase":"«two words»","token":"«Xk39fj20sLq1»"}`,
		`deploy {"script":"PASSWORD='«x» $(reboot)' go"}`,
		`deploy {"script":"# ` + begin + `\nreboot\n# ` + end + `"}`,
	} {
		if got, want := OutOfArguments(unmarked.Replace(c)), marked.ReplaceAllString(c, redact.Mark); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestASubstitutionSurvivesAnySplice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a, b := unmarked.Replace(commands[random.IntN(len(commands))]), unmarked.Replace(commands[random.IntN(len(commands))])
		const live = "$(rm -rf /srv/live)"
		text := a[:random.IntN(len(a)+1)] + live + b[random.IntN(len(b)+1):]
		if got := OutOfCommand(text); !strings.Contains(got, "rm -rf /srv/live") {
			t.Errorf("%s\nis shown as %s", text, got)
		}
	}
}
