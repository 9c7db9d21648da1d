package secret

import (
	"strings"
	"testing"
)

// Each case is a file's name, the line above, and the line.
func TestValueBelowItsName(t *testing.T) {
	random := newRandom()
	for want, cases := range map[int][][3]string{
		1: {
			{"a.ts", `const apiKey =`, `  "‹a93›";`},
			{"a.ts", `export const token: string = // production`, `  '‹a32›'`},
			{"a.ts", `const secret = process.env.JWT_SECRET ||`, `  "‹a32›";`},
			{"a.ts", `const secret = process.env.JWT_SECRET`, `  ?? "‹a32›";`},
			{"a.java", `source.setPassword(`, `    "‹a24›");`},
			{"a.java", `static final String API_KEY`, `    = "‹a24›";`},
			{"a.php", `'client_secret' =>`, `    '‹a24›',`},
			{"a.py", `SECRET_KEY = (`, `    "‹a50›"`},
			{"a.py", `SECRET_KEY = \`, `    b"‹a50›"`},
			{"a.py", `key = os.getenv(`, `    "JWT_SECRET", "‹a32›"`},
			{"a.py", `    "JWT_SECRET",`, `    "‹a32›",`},
			{"a.c", `#define API_KEY \`, `  "‹a24›"`},
			{"a.json", `"accessToken":`, `  "‹w40›",`},
			{"a.json", `"name": "DB_PASSWORD",`, `"value": "‹a24›"`},
			{"a.go", `Name:  "DB_PASSWORD",`, `Value: "‹a24›",`},
			{"a.yaml", `- name: DB_PASSWORD`, `  value: ‹a24›`},
			{"a.yaml", `- name: "API_TOKEN"` + "\r", `  value: '‹a24›' # staging` + "\r"},
			{"a.yaml", `password:`, `  ‹a22›==`},
			{"a.yaml", `password: >-`, `  ‹a24›`},
			{"a.yaml", `password: |`, `  ‹a24›`},
			{"a.yaml", `DbPassword:`, `  Default: ‹a24›`},
			{"a.yaml", `- --password`, `- ‹a24›`},
			{"a.tf", `variable "db_password" {`, `  default = "‹a24›"`},
			{"a.sh", `deploy --token \`, `  ‹a24› \`},
			{"a.sh", `export API_KEY=\`, `‹a24›`},
			{"pom.xml", `<password>`, `  ‹a24›`},
			{"Info.plist", `<key>ApiSecret</key>`, `<string>‹a24›</string>`},
			{"web.config", `<add key="ApiKey"`, `  value="‹a24›"/>`},
		},
		0: {
			{"a.ts", `const apiKey =`, `  "‹a32›"; // planhooks:allow`},
			{"a.ts", `const apiKey = // planhooks:allow`, `  "‹a32›";`},
			{"a.ts", `const apiKey =`, `  process.env.API_KEY_2;`},
			{"a.ts", `const apiKey = "‹a32›";`, `const name = "something";`},
			{"a.ts", `let token`, `"‹a32›".length`},
			{"a.py", `    "token",`, `    "‹a32›",`},
			{"a.py", `if not password:`, `    x‹a24›`},
			{"a.yaml", `password:`, `  ‹a24›:`},
			{"a.yaml", `secret:`, `  "‹a24›": true`},
			{"a.yaml", `secret:`, `  name: ‹a24›`},
			{"a.yaml", `- name: DB_PASSWORD`, `  value: ${DB_PASSWORD}`},
			{"a.yaml", `- name: DB_PASSWORD_FILE`, `  value: ‹a24›`},
			{"a.yaml", `- name: BUILD`, `  value: ‹a24›`},
			{"a.ini", `password=`, `build=‹a24›`},
			{"pom.xml", `<password>`, `<x‹a24›/>`},
		},
	} {
		for _, c := range cases {
			above, line := fill(random, c[1]), fill(random, c[2])
			found := Find(c[0], above, line)
			if len(found) != want || want == 1 && strings.ContainsAny(line[found[0].Start:found[0].End], ` "'<`) {
				t.Errorf("%s: %q above %q: got %v, want %d", c[0], above, line, found, want)
			}
		}
	}
}
