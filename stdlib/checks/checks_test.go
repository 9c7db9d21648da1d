package checks

import (
	"testing"

	"planhooks/stdlib/internal/assert"
)

func TestKinds(t *testing.T) {
	for want, lines := range map[Kind][]string{
		Check: {
			"make", "make -C web lint test", "go test ./server", "go build ./...", "CI=1 npm test", "npm run test:unit", "pnpm --filter server build",
			"yarn workspace web typecheck", "yarn tsc", "npx -y tsc --noEmit", "uv run --with x pytest -q", "python3 -m pytest", "bundle exec rspec",
			"mise run fmt && mise run lint", "./gradlew clean :app:testDebug", "cargo +nightly clippy", "python manage.py test", "./scripts/test.sh",
			"node --test", "timeout 60 .venv/bin/pytest | tail -3", "docker compose exec web pytest", "npx playwright test", "bun run build:dev",
			"docker exec -w /app web pytest", "docker run --rm -v ./:/app shop npm test", "conda run -n shop pytest", "nix develop -c cargo test",
			"dotenv -e .env.test -- vitest run", "coverage run -m pytest", "sudo make test", "gcc -o app main.c", "pnpm turbo test", "pnpm nx run web:test",
			"npx prettier --check .", "cargo fmt --check", "ruff format --check", "node --check a.js", "bash -n a.sh",
		},
		Server: {
			"make serve", "npm start", "npm run dev", "pnpm test:watch", "npm test -- --watch", "tsc -w", "go run ./cmd/x", "cargo run", "flask run",
			"python app.py", "python manage.py runserver", "python -m http.server", "docker compose up -d", "rails s", "npx vite", "hugo server",
			"npm run build && npm start", "pytest &", "tail -f log", "cypress open", "uv run uvicorn app:app", "./gradlew bootRun", "cargo watch -x test",
		},
		Probe:  {"grep -q x a.py", "test -f a", "[[ -f a ]]", "git diff --exit-code", "./shop list", "pytest --version", "go test -h", "make -n test"},
		Script: {"bash scripts/seed.sh", "python tools/prove.py --all"},
		Action: {
			"npm ci", "npm install", "make deploy", "npm run lint:fix", "ruff format", "git commit -m test", "playwright install", "curl x",
			"prettier --write .", "cargo fmt", "conda install pytest", "docker exec web pip install pytest",
		},
		Unknown: {"shop test", "src/test_cart.py", "scripts/test.sh"},
	} {
		for _, line := range lines {
			assert.Same(t, line, want, Lines(line)[0].Kind)
		}
	}
}

func TestEachLineRunsAlone(t *testing.T) {
	var texts []string
	for _, line := range Lines("cd web\nexport A=1\n# all\nnpm test # quick\nnpm run lint;\n") {
		texts = append(texts, line.Text)
	}
	assert.Same(t, "lines", []string{"cd web && export A=1 && npm test", "cd web && export A=1 && npm run lint"}, texts)
	assert.Same(t, "no shell", 0, len(Lines("total(cart")))
}
