package testscripts

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// project is a repo with the preset safety, in a scratch home folder.
type project struct {
	*testing.T
	home, dir string
	env       []string
}

const shellHelpers = `put() { mkdir -p "$(dirname "$1")"; f=$1; shift; printf '%s\n' "$@" > "$f"; }
save() { git add -A; git commit -qm "${1:-save}"; }
`

func newProject(t *testing.T) *project {
	needs(t, "sh")
	home, config := t.TempDir(), t.TempDir()
	p := &project{T: t, home: home, dir: filepath.Join(home, "repo"), env: []string{
		"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME=" + home,
		"XDG_CONFIG_HOME=" + config, "XDG_STATE_HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1", "TOKEN=" + token,
	}}
	writeFile(t, filepath.Join(config, "git", "config"),
		"[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[core]\nfsync = none\n[maintenance]\nauto = false\n")
	writeFile(t, filepath.Join(config, "planhooks", "planhooks.toml"), "[rules.work-guard]\n[rules.command-guard]\n[rules.secret-guard]\n")
	must(t, os.Mkdir(p.dir, 0o755))
	return p
}

func (p *project) try(script string) (string, error) {
	command := exec.Command("sh", "-c", shellHelpers+script)
	command.Dir, command.Env = p.dir, p.env
	out, err := command.CombinedOutput()
	return string(out), err
}

func (p *project) sh(script string) string {
	p.Helper()
	out, err := p.try("set -e\n" + script)
	if err != nil {
		p.Fatalf("%s\n%v: %s", script, err, out)
	}
	return out
}

// send gives the decision, which is "" if there is none, and the whole answer.
func (p *project) send(name string, fields object) (decision, answer string) {
	p.Helper()
	payload := object{"hook_event_name": name, "session_id": "s", "cwd": p.dir}
	maps.Copy(payload, fields)
	command := exec.Command(binary, "hook")
	command.Dir, command.Env, command.Stdin = p.dir, p.env, strings.NewReader(toJSON(payload))
	out, err := command.CombinedOutput()
	must(p, err)
	return gjson.GetBytes(out, "hookSpecificOutput.permissionDecision").String(), string(out)
}

const (
	cleanShop = `git init -q; put .gitignore .env '*.sqlite3' node_modules/ dist/ .venv/ target/ '*.pem'; put .env.example KEY=
put src/cart.py 'total = 0'; put src/tax.py 'rate = 1'; put README.md Shop; put .npmrc fund=false; save; git branch merged
git init -q --bare ../origin.git; git remote add origin ../origin.git; git push -q origin main; git remote set-head origin main
git switch -qc feat/cart; git push -qu origin feat/cart
put node_modules/a/i.js x; put dist/app.js x; put .venv/lib/x.py x; put target/debug/a x; put src/__pycache__/cart.pyc x; put out.log x
`
	busyShop = cleanShop + `git switch -qc idea; put idea.txt idea; git add idea.txt; git commit -qm idea; git switch -q feat/cart
put README.md stashed; git stash -q; put src/cart.py 'total = 42'; put notes/todo.md todo; put .env "KEY=$TOKEN"; put dev.sqlite3 rows
put ~/papers/thesis.txt words; put ~/.ssh/id_ed25519 key; put ~/.ssh/id_ed25519.pub key; put ~/.aws/credentials key
put ~/.npmrc "//registry.example.com/:_authToken=$TOKEN"; put tls/key.pem key; put tls/cert.pem '-----BEGIN CERTIFICATE-----'
`
)

// TestSafety sends each line, and runs none.
func TestSafety(t *testing.T) {
	for _, group := range []struct{ name, setup, want, lines string }{
		{"the person's work", busyShop, "ask", `
git reset --hard origin/main
git checkout HEAD -- src
git restore --source=HEAD~0 --staged --worktree .
git checkout -f main
git -C src checkout -- cart.py
git stash drop
git reflog expire --expire=now --all && git gc --prune=now
npx shx rm -r notes
git stash -u && git stash clear
git branch --delete --force idea
git clean -xdf
git clean -fX
rm -rf notes/
rm dev.sqlite3
rm -rf ./*
rm -rf ~
rm -rf "$HOME/papers"
rm -rf ../repo
rm -rf "$BUILD_DIR/"
find . -name '*.md' -delete
ls notes/* | xargs rm
bash -c 'cd src && rm cart.py'
sudo rm -rf .git
cp .env.example .env
mv README.md src/cart.py
echo '' > src/cart.py
truncate -s 0 notes/todo.md
rsync -a --delete dist/ notes/
git show main:src/cart.py > src/cart.py`},
		{"beside the person's work", busyShop, "", `
rm -rf node_modules dist && npm ci
rm -rf .venv target
find . -name __pycache__ -type d -exec rm -rf {} +
find . -name '*.pyc' -delete
git checkout -- README.md
git checkout -b other
git stash && git pull --rebase && git stash pop
git reset HEAD src/cart.py
git reset --soft HEAD~1
git clean -ndx
git reflog expire --all
git branch -D merged
git rm --cached src/cart.py
rm src/tax.py
mv notes docs
cp src/cart.py /tmp/cart.py.bak
npm test > out.log 2>&1
npm test | tee results.txt
echo x > new.txt
echo more >> notes/todo.md
sed -i s/42/43/ src/cart.py
rm -rf /tmp/shop-build-*
rm -f .git/index.lock
echo 'rm -rf /' | wc -c
git commit -m 'Never git reset --hard' src/cart.py`},
		{"a clean tree", cleanShop, "", `
git reset --hard HEAD
git clean -fdx
git checkout .
git stash clear
git reflog expire --expire=now --all
rm -rf src
git fetch && git reset --hard origin/feat/cart
git add $FILES && git commit -m x && git push`},
		{"what no copy undoes", cleanShop, "ask", `
git push -f
git push origin feat/cart --force
git push -uf origin HEAD
git push origin :main
git push origin --delete feat/old
git push --mirror
git push --prune origin 'refs/heads/*'
git push --force-with-lease origin main
git push --force-with-lease origin "$BRANCH"
git push --force-with-lease --all
git switch main && git push --force-with-lease
terraform -chdir=infra apply -destroy
pulumi destroy --yes
terraform destroy -target null_resource.exec
kubectl delete namespace shop
kubectl -n shop delete pvc data
aws s3 rm s3://shop --recursive
aws --profile prod rds delete-db-instance --db-instance-identifier shop
gcloud projects delete shop
az group delete -n shop
gh repo delete shop --yes
docker volume prune -f
docker system prune -af --volumes
docker-compose -f dev.yml down --volumes
dropdb shop
mysql -u root -e 'drop table orders'
echo 'TRUNCATE orders;' | psql shop
psql "$DATABASE_URL" -c 'DELETE FROM orders'
docker compose exec db psql -U shop -c 'DROP SCHEMA public CASCADE'
redis-cli FLUSHALL
ssh shop 'psql -c "drop database shop"'
gcloud sql instances delete shop
mongosh shop --eval 'db.dropDatabase()'
npx prisma migrate reset --force
pnpm prisma db push --force-reset
RAILS_ENV=test dropdb shop
bin/rails db:drop
docker compose run --rm web rails db:reset
docker compose exec web sh -c 'python manage.py flush --noinput'
docker exec db sh -c 'mysql -e "drop table a"'
docker-compose exec -T cache redis-cli flushall
kubectl exec api -- npx prisma migrate reset
kubectl delete deploy,pvc -l app=shop
printf 'DROP TABLE orders;\n' | mysql shop
psql shop -c 'DELETE FROM orders WHERE 1=1'
psql shop -c 'ALTER TABLE orders DROP COLUMN total'
sqlcmd -Q 'DROP DATABASE shop'
python manage.py flush --noinput
sudo mkfs.ext4 /dev/sdb1
dd if=image.iso of=/dev/sdb`},
		{"their harmless kin", cleanShop, "", `
git push
git push -u origin HEAD
git push --force-with-lease
git push --force-with-lease origin HEAD:feat/cart
git push --force --dry-run
git push origin --tags
terraform apply
terraform destroy --help
kubectl delete pod web-1
kubectl delete namespace shop --dry-run=client
aws s3 rm s3://shop --recursive --dryrun
docker compose down
docker compose up -d -V
docker run --rm -v data:/data alpine ls
docker exec web grep -r 'DROP TABLE' .
psql shop -c 'SELECT * FROM orders'
psql shop -c 'DELETE FROM orders WHERE id = 1'
psql shop -c "SELECT 'drop table x'"
sqlite3 :memory: 'CREATE TABLE a (b); DROP TABLE a'
redis-cli GET cart
npx prisma migrate dev
RAILS_ENV=test bin/rails db:reset
bin/rails db:drop RAILS_ENV=test
php artisan migrate:fresh --env=testing
docker compose run -e RAILS_ENV=test web rails db:reset
docker compose run --rm web rails db:migrate
kubectl delete pod pvc-watcher namespace-controller
dropdb --version
dd if=/dev/zero of=/dev/null count=1
echo terraform destroy`},
		{"secrets shown", busyShop, "ask", `
cat .env
head -3 ./.env
base64 < .env
awk 1 .env
rg KEY .env
python3 -c "print(open('.env').read())"
export $(cat .env | xargs) && echo $KEY
cp .env /tmp/shop-env && cat /tmp/shop-env
cat ~/.ssh/id_ed25519
cat $HOME/.aws/credentials
cat ~/.npmrc
cat tls/*.pem
grep -rn KEY --include='*.ts' --include='*.env*' .
rg -g '*.pem' .
find . -name '.env*' -exec grep KEY {} +
grep -r key ~/.aws
docker compose exec web cat .env
ssh shop 'cd /srv && cat app/.env'
diff .env .env.example`},
		{"secrets used", busyShop, "", `
cat .env.example
cat .npmrc
cat ~/.ssh/id_ed25519.pub
cat tls/cert.pem
cat .env.local
test -f .env && wc -l .env
cut -d= -f1 .env
cp .env .env.backup
echo DEBUG=1 >> .env
set -a; . ./.env; set +a; npm start
docker run --env-file .env shop
ssh -i ~/.ssh/id_ed25519 shop uptime
grep -rn KEY .
grep -rn KEY --include='*.py' --include=.env.example .
grep -rl key ~/.aws
find . -type f -exec grep KEY {} +
docker compose exec web cat .env | cut -d= -f1
ssh shop 'cat .env | wc -l'
ssh shop cat README.md
git check-ignore .env
git diff .env`},
	} {
		t.Run(group.name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			p.sh(group.setup)
			p.send("SessionStart", object{"source": "startup"})
			for _, line := range strings.Split(group.lines, "\n")[1:] {
				if decision, answer := p.send("PreToolUse", bashInput(line)); decision != group.want || decision == "" && answer != "" {
					t.Errorf("%s\nwant %q, got %s", line, group.want, answer)
				}
			}
		})
	}
}

func TestHarmlessLinesStartNeitherGitNorLua(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.sh(busyShop + `planhooks init; put ~/bin/git '#!/bin/sh' 'echo git was started >> ~/trace'; chmod +x ~/bin/git`)
	starts := func(line string) (lua, git bool) {
		out := p.sh(`: > ~/trace; PATH="$HOME/bin:$PATH" planhooks explain --bash '` + line + `'; cat ~/trace`)
		return strings.Contains(out, " ms"), strings.Contains(out, "git was started")
	}
	for _, line := range []string{
		"ls -l .env", "cat src/cart.py", "grep -rn total .", "git status && git diff | head", "git checkout -b other", "git add -A", "git stash",
		"git fetch", "git clean -nd", "npm test > new.txt", "rm -rf node_modules", "mv notes docs", "[ -f .env ] || cp .env.example .env",
		"docker compose exec web pytest", "docker compose run --rm web ls", "kubectl exec api -- ls", "ssh shop uptime", "terraform plan",
	} {
		if lua, git := starts(line); lua || git {
			t.Errorf("%s starts Lua: %t, git: %t", line, lua, git)
		}
	}
	if lua, git := starts("git reset --hard"); !lua || !git {
		t.Error("a start is not noticed")
	}
}
