package secret

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFindsEverySeed(t *testing.T) {
	random := newRandom()
	for _, s := range seeds() {
		for range 100 {
			line := fill(random, s.template)
			if found := Find(s.path, "", line); len(found) != 1 || found[0].Kind != s.kind {
				t.Errorf("Find(%q, %q) = %v, want one %s", s.path, line, found, s.kind)
				break
			}
		}
	}
}

func TestEveryPatternHasASeedAndFitsTheIndex(t *testing.T) {
	for _, p := range patterns {
		if !slices.ContainsFunc(seeds(), func(s seed) bool { return s.kind == p.kind }) {
			t.Errorf("%s has no seed", p.kind)
		}
	}
	if n := len(index().keywords); n > math.MaxUint8 {
		t.Errorf("%d keywords do not fit in the index", n)
	}
}

func TestRandomValuesAreAlwaysCaught(t *testing.T) {
	random := newRandom()
	for _, value := range []string{"‹a24›", "‹l24›", "‹h24›", "‹h32›", "‹b40›", "‹w32›"} {
		for range 10_000 {
			if line := fill(random, `api_key = "`+value+`"`); len(Find("a.py", "", line)) != 1 {
				t.Errorf("missed %s", line)
			}
		}
	}
}

func TestFindGivesTheBoundsOfEachSecret(t *testing.T) {
	random := newRandom()
	want := []string{fill(random, "ghp_‹a36›"), fill(random, "‹a24›"), fill(random, "‹a12›")}
	line := `é token="` + want[0] + `", password: '` + want[1] + `' ftp://me:` + want[2] + "@acme.io"
	var got []string
	for _, f := range Find("a.py", "", line) {
		got = append(got, line[f.Start:f.End])
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNearMissesPass(t *testing.T) {
	random := newRandom()
	for path, lines := range map[string][]string{
		"a.py": {
			`key = "ghp_‹a36›"  # planhooks:allow`, `password = "‹a24›"  # gitleaks:allow`,
			`passwd = os.environ["DB_PASSWORD"]`, `api_key = "<your key>"`, `api_key = "<‹a24›>"`,
			`password = x‹a24›`, `f(password=x‹a24›)`, `token = "ghp_` + strings.Repeat("x", 36) + `"`,
			`key = "AKIAIOSFODNN7EXAMPLE"`, `aws_secret = "‹b30›EXAMPLEKEY"`, `password = "changeme-‹d8›"`,
			`short = "ghp_‹a12›"`, `blob = "‹a9›AKIA‹U16›"`, `password = f"{settings.db_pw1}"`,
			`if pem.startswith("` + pemHeader + `"):`, `HEADER = "` + pemHeader + `"`, `# It starts with ` + pemHeader,
			`pem = "` + pemHeader + `\n" + body + "\n` + pemFooter + `"`, "-----BEGIN PUBLIC KEY-----",
			`public_key = "‹b44›"`, `token_id = "‹a24›"`, `password_hash = "‹h64›"`, `tokenizer = "‹a24›"`,
			`commit = "‹h40›"`, `cache_key = "‹h32›"`, `id = "‹h8›-‹h4›-‹h4›-‹h4›-‹h12›"`,
			`password = "$2b$12$‹a53›"`, `secret = "projects/shop/secrets/db-password/versions/3"`,
			`token = f"t_{user.id}_{n}_{ts}"`, `secret = "%s:%d:%s:v2:%s:%s"`, `token = r"(?:[^;]|;;)+\b(?=;)"`,
			`print(f"password={password!r}")`, `encryption_key = "encryptionKey1024"`,
			`PASSWORD_FIELD = "confirmNewPasswordInput"`, `API_KEY = "STRIPE_SECRET_KEY_V2"`,
		},
		"guide.txt": {`token := jwt.NewWithClaims(jwt.SigningMethodHS256, claims)`, `secret = base64.urlsafe_b64encode(os.urandom(32))`},
		"a.ts": {
			`const apiKey = process.env.OPENAI_API_KEY;`, "headers.Authorization = `Bearer ${session.accessToken}`",
			`const token = "sk-learn-classification-pipeline-with-a-long-name"`, `key: "‹h40›"`,
			`const secret = process.env.JWT_SECRET ?? "dev-secret-change-me"`, `const token = opts.token || defaultToken2`,
			`connect("postgres://app:p4ssw0rd@db.acme.io")`, "Buffer.from(`${user}:${pass || \"\"}`).toString(\"base64\")",
		},
		"a.json": {
			`{"key":"alt+meta+pageup"}`, `"password": "Passwort zurücksetzen"`, `"password": "パスワードを入力してください"`,
			`"forgotPassword": "auth.forgot_password.title"`, `"integrity": "sha512-‹b86›=="`, `"nextPageToken": "‹a32›"`,
		},
		"a.yml": {
			`password: ${DB_PASSWORD}`, `token: ${{ secrets.GITHUB_TOKEN }}`, `secret: "{{ vault_db_pw }}"`, `password: $PG_PW_2`,
			`url: postgres://postgres:postgres@localhost/db`, `url: amqp://app:${MQ_PW}@mq.acme.io`,
			`url: https://user:password@acme.io`, `url: mysql://app:dev123@db:3306/app`, `url: https://acme.io:8443/@someone`,
			`private_key: /etc/ssl/private/server.key`, `secretName: shop-tls-‹h10›`, `API_KEY=your-key-here`,
			`Authorization: Bearer YOUR_ACCESS_TOKEN_GOES_HERE`, `key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5‹b48›`,
		},
		"a.sh": {
			`curl -u "$USER:$TOKEN" https://api.acme.io`, `curl -u me:${API_TOKEN} https://api.acme.io`, `curl -u me https://api.acme.io`,
			`curl -u user:password https://api.acme.io`, `curl -u me:PERSONAL_ACCESS https://api.acme.io`, `curl -u $API_KEY_2: "$URL"`,
			`curl -u admin:admin123 http://localhost:3000`, `curl -u "me:$(cat /run/pw2)" https://api.acme.io`, `curl -u`,
			`curl -d '{"password": "'$DB_PW2'_v3x9"}'`, `curl -u me:$gh_pw2 https://api.acme.io`, `echo "db.acme.io:5432:a:b:MOT_DE_PASSE_ICI" > ~/.pgpass`,
			`  -u "$(id -u):$(id -g)" \`, `  --user 1000:1000 \`, `curl --user-agent bot:‹a24›`, `# on this machine password login is off`,
			`echo "machine api.acme.io login $USER password $TOKEN" > ~/.netrc`, `echo "$HOST:5432:shop:app:$PGPASSWORD" > ~/.pgpass`,
		},
		".netrc":    {`machine api.acme.io login me password <token>`, `machine localhost login me password hunter22`, `# password protected`},
		".pgpass":   {`hostname:port:database:username:password`, `localhost:5432:*:postgres:postgres`, `#db.acme.io:5432:a:b:see-the-vault`},
		"netrc.md":  {`password matching is exact`},
		"PLAN.html": {`postgres://app:&lt;password&gt;@db.internal/app`, `href="postgres://app:%3Cpassword%3E@db.internal/app"`},
		"a.html":    {"`private_key: Option&lt;Vec&lt;u8&gt;&gt;`", `send(&#34;password=abc&#34;,&#39;x&#39;)`}, // planhooks:allow
		"go.sum":    {`acme.io/token v1.2.0 h1:‹b43›=`},
	} {
		for _, template := range lines {
			line := fill(random, template)
			if found := Find(path, "", line); found != nil {
				t.Errorf("Find(%q, %q) = %v, want none", path, line, found)
			}
		}
	}
}

func TestIsEnvFile(t *testing.T) {
	for want, paths := range map[bool][]string{
		true:  {".env", "api/.env.local", ".ENV", ".Env.Production", `api\.env.test`, ".env.production.local"},
		false: {".env.example", ".env.EXAMPLE", ".env.local.sample", ".env.dist", ".env.defaults", ".envrc", ".env/a.py", "env.go"},
	} {
		for _, path := range paths {
			if isEnvFile(path) != want {
				t.Errorf("isEnvFile(%q) = %v", path, !want)
			}
		}
	}
}

func TestThisPackageAndItsManualPass(t *testing.T) {
	paths, _ := filepath.Glob("*.go")
	for _, path := range append(paths, "../../docs/secrets.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		above := ""
		for i, line := range strings.Split(string(text), "\n") {
			for _, f := range Find(path, above, line) {
				t.Errorf("%s:%d: %s", path, i+1, f.Kind)
			}
			above = line
		}
	}
}

func BenchmarkFind500kLines(b *testing.B) {
	text, err := os.ReadFile("assignment.go")
	if err != nil {
		b.Fatal(err)
	}
	lines := strings.Split(string(text), "\n")
	for b.Loop() {
		for i := range 500_000 {
			Find("a.go", "", lines[i%len(lines)])
		}
	}
}

func BenchmarkFind10MBLine(b *testing.B) {
	for _, unit := range []string{
		`function(e){return e.key==="a"?t.token:{password:n.p,u:"https://a.io/"}};`,
		"key=", "key:", `key="`, "key", "eyJ-", "eyJ.", "sk-", "://a:", pemHeader, "curl -u a:b ", "machine a login b ", "pgpass:",
	} {
		line := strings.Repeat(unit, 10<<20/len(unit))
		b.Run(unit[:min(len(unit), 8)], func(b *testing.B) {
			for b.Loop() {
				Find("a.js", "", line)
			}
		})
	}
}
