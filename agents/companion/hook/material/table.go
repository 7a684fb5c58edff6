package material

import "github.com/fabric-intelligence/fabric/api"

// A rule makes some calls of some programs material. Its lists are divided by spaces.
type rule struct {
	programs string
	// verb is the first operands. In each, a bar divides alternatives, and * is any word.
	verb  string
	class string
	// with lists options of which one must be there. As in forced, "+*" is any operand that starts with +.
	with string
	// forced lists the options that make it hard to undo, or is always.
	forced string
	// unless lists the options that make it a rehearsal.
	unless string
}

const (
	push    = api.ClassPush
	release = api.ClassRelease
	deploy  = api.ClassDeploy
	migrate = api.ClassMigrate
	remove  = api.ClassDelete

	always = "always"
	dry    = "--dry-run"

	containers = "docker podman nerdctl"
	composers  = "docker-compose podman-compose"
	// interpreters run the file that is their first operand.
	interpreters = "node nodejs tsx ts-node ts-node-esm vite-node babel-node esno jiti zx"
	// containerFlags are the options of run and exec that take no value. There are far more that do.
	containerFlags = "-d -i -t -T -P -q -D --detach --interactive --tty --stdin --no-TTY --no-tty --rm --init --privileged --read-only --quiet " +
		"--publish-all --build --no-deps --service-ports --use-aliases --remove-orphans --quiet-pull --compatibility --verbose --debug " +
		"--tls --tlsverify --command --attach --insecure-skip-tls-verify"
	terraforms = "terraform tofu terragrunt"
)

var rules = []rule{
	{programs: "git", verb: "push|send-pack", class: push, forced: "-f --force --force-with-lease --mirror --prune -d --delete +* :*", unless: "-n --dry-run"},
	{programs: "git", verb: "push", class: remove, with: "-d --delete --mirror --prune :*", forced: always, unless: "-n --dry-run"},
	{programs: "git", verb: "subtree|lfs push", class: push},
	{programs: "git", verb: "svn dcommit", class: push, unless: "-n --dry-run"},
	{programs: "git", verb: "rm", class: remove, forced: "-r -f --force", unless: "-n --dry-run --cached"},
	{programs: "git", verb: "clean", class: remove, forced: always, unless: "-n --dry-run"},
	{programs: "git", verb: "reset", class: remove, with: "--hard", forced: always},
	{programs: "git", verb: "branch|tag", class: remove, with: "-d -D --delete", forced: "-D -f --force"},
	{programs: "git", verb: "stash drop|clear", class: remove, forced: always},
	{programs: "git", verb: "worktree remove", class: remove, forced: "-f --force"},
	{programs: "hg sl", verb: "push", class: push, forced: "-f --force"},
	{programs: "jj", verb: "git push", class: push, unless: dry},
	{programs: "svn", verb: "commit|ci", class: push},
	{programs: "p4", verb: "submit|push", class: push},
	{programs: "p4", verb: "obliterate", class: remove, with: "-y", forced: always},
	{programs: "gh glab", verb: "pr|mr merge", class: push, forced: "--admin"},
	{programs: "gh glab", verb: "release create|upload|edit", class: release},
	{programs: "gh glab", verb: "* delete|delete-asset", class: remove, forced: always},
	{programs: "gh glab", verb: "api", class: remove, with: "DELETE -XDELETE --method=DELETE", forced: always},

	{programs: "npm pnpm yarn bun deno cargo poetry uv hatch flit pdm lerna changeset vsce ovsx jsr", verb: "publish", class: release, unless: dry},
	{programs: "yarn", verb: "npm publish", class: release, unless: dry},
	{programs: "dart flutter", verb: "pub publish", class: release, unless: dry},
	{programs: "npm cargo gem", verb: "unpublish|yank", class: remove, forced: always, unless: dry},
	{programs: "twine", verb: "upload", class: release},
	{programs: "gem nuget helm oras butler", verb: "push", class: release},
	{programs: "dotnet pod", verb: "nuget|trunk push", class: release},
	{programs: "goreleaser", verb: "release", class: release, unless: "--snapshot"},
	{programs: "semantic-release release-it", class: release, unless: dry},
	{programs: containers, verb: "push", class: release},
	{programs: containers, verb: "image|manifest|compose push", class: release},
	{programs: containers, verb: "build|buildx|compose", class: release, with: "--push"},
	{programs: composers, verb: "push", class: release, unless: dry},
	{programs: composers, verb: "build", class: release, with: "--push", unless: dry},

	{programs: "kubectl oc", verb: "apply|create|replace|patch|scale|set|edit|drain", class: deploy, forced: "--force --prune", unless: dry},
	{programs: "kubectl oc", verb: "rollout restart|undo|resume", class: deploy, unless: dry},
	{programs: "kubectl oc", verb: "delete", class: remove, forced: always, unless: dry},
	{programs: "helm", verb: "install|upgrade|rollback", class: deploy, forced: "--force", unless: dry},
	{programs: "helm", verb: "uninstall|delete", class: remove, forced: always, unless: dry},
	{programs: terraforms, verb: "apply", class: deploy, forced: "-auto-approve --auto-approve"},
	{programs: terraforms, verb: "apply", class: remove, with: "-destroy --destroy", forced: always},
	{programs: terraforms + " pulumi cdk", verb: "destroy", class: remove, forced: always},
	{programs: "pulumi railway azd", verb: "up", class: deploy},
	{programs: "cdk sam serverless sls fly flyctl firebase netlify wrangler vercel kamal eb azd skaffold", verb: "deploy", class: deploy},
	{programs: "vercel", class: deploy, with: "--prod"},
	{programs: "vercel", verb: "promote|rollback", class: deploy},
	{programs: "ansible-playbook", class: deploy, unless: "--check -C --syntax-check --list-tasks --list-hosts"},
	{programs: "argocd", verb: "app sync", class: deploy, unless: dry},
	{programs: "docker", verb: "stack deploy", class: deploy},
	{programs: "gcloud az aws wrangler supabase", verb: "* deploy", class: deploy},
	{programs: "gcloud az", verb: "* * deploy", class: deploy},
	{programs: "gcloud", verb: "alpha|beta * * deploy", class: deploy},
	{programs: "gcloud", verb: "run services|jobs update|replace|update-traffic", class: deploy},
	{programs: "gcloud", verb: "alpha|beta run services|jobs update|replace|update-traffic", class: deploy},
	{programs: "az", verb: "webapp|containerapp up", class: deploy},
	{programs: "az", verb: "deployment * create", class: deploy, unless: "--what-if"},
	{programs: "aws", verb: "* create-stack|update-stack|update-service|update-function-code|create-deployment", class: deploy},
	{programs: "aws", verb: "s3 rm|rb", class: remove, forced: always, unless: "--dryrun"},
	{programs: "aws", verb: "s3 sync", class: remove, with: "--delete", forced: always, unless: "--dryrun"},
	{programs: "aws", verb: "* delete-*|terminate-*", class: remove, forced: always, unless: dry},
	{programs: "gcloud az", class: remove, with: "delete rm", forced: always},
	{programs: "gsutil", verb: "rm|rb", class: remove, forced: always},
	{programs: "fly flyctl", verb: "* destroy", class: remove, forced: always},

	{programs: "prisma", verb: "migrate deploy|dev", class: migrate, unless: "--create-only"},
	{programs: "prisma", verb: "migrate reset", class: migrate, forced: always},
	{programs: "prisma supabase", verb: "db push|reset", class: migrate, forced: "--force-reset --accept-data-loss", unless: dry},
	{programs: "drizzle-kit", verb: "push|migrate", class: migrate, forced: "--force"},
	{programs: "alembic", verb: "upgrade|downgrade", class: migrate, unless: "--sql"},
	{programs: "flask", verb: "db upgrade|downgrade", class: migrate, unless: "--sql"},
	{programs: "manage.py django-admin django", verb: "migrate", class: migrate, unless: "--plan --check"},
	{programs: "manage.py django-admin django", verb: "flush", class: remove, forced: always},
	{programs: "rails rake", verb: "db:rollback|db:schema:load", class: migrate},
	{programs: "rails rake mix", verb: "db:drop|db:reset|ecto.drop|ecto.reset", class: remove, forced: always},
	{programs: "artisan", verb: "migrate|migrate:fresh|migrate:refresh|migrate:reset|migrate:rollback", class: migrate, forced: "--force", unless: "--pretend"},
	{programs: "flyway", verb: "migrate|undo", class: migrate},
	{programs: "flyway", verb: "clean", class: remove, forced: always},
	{programs: "liquibase", verb: "update|rollback", class: migrate},
	{programs: "goose migrate dbmate", class: migrate, with: "up up-to up-by-one down down-to redo reset drop rollback"},
	{programs: "atlas sqlx diesel", verb: "migrate|migration|schema apply|run|revert|redo", class: migrate, unless: dry},
	{programs: "knex", verb: "migrate:latest|migrate:up|migrate:down|migrate:rollback", class: migrate},
	{programs: "sequelize sequelize-cli typeorm", verb: "db:migrate|db:migrate:undo|migration:run|migration:revert", class: migrate},
	{programs: "dotnet", verb: "ef database update", class: migrate},
	{programs: "dotnet", verb: "ef database drop", class: remove, forced: always, unless: dry},

	{programs: "rm", class: remove, forced: "-r -R -f --recursive --force"},
	{programs: "rmdir unlink del rd", class: remove, forced: "/s /S /f /F"},
	{programs: "remove-item", class: remove, forced: "-Recurse -recurse -Force -force -r", unless: "-WhatIf"},
	{programs: "shred rimraf dropdb", class: remove, forced: always},
	{programs: "find", class: remove, with: "-delete", forced: always},
	{programs: "rsync", class: remove, with: "--delete --delete-after --delete-before --delete-during --delete-excluded", forced: always, unless: "-n --dry-run"},
	{programs: "curl", class: remove, with: "DELETE -XDELETE", forced: always},
	{programs: containers, verb: "volume|system rm|prune", class: remove, forced: always},
	{programs: containers, verb: "compose down", class: remove, with: "-v --volumes", forced: always},
	{programs: composers, verb: "down", class: remove, with: "-v --volumes", forced: always},
	{programs: "redis-cli", class: remove, with: "flushall flushdb FLUSHALL FLUSHDB", forced: always},
}

// A grammar says how a program's options are written, and what else it runs. A program without one
// is read loosely: any option may have the next word as its value.
type grammar struct {
	programs string
	// valued lists the options that take a value, and chdir those whose value is the folder to work in.
	valued, chdir string
	// bare, in place of valued, lists the options that take none.
	bare string
	// verb is the operands after which it runs a command, for a program that does other things too. It is written as a rule's.
	verb string
	// runs says what it does with its operands, after skipping skip of them.
	runs runs
	skip int
	// inert lists the options with which it runs nothing.
	inert string
	// forces says that what it runs is remote, or is run for many files.
	forces bool
}

type runs int

const (
	nothing runs = iota
	command      // they are a program and its arguments
	line         // they are joined, and a shell reads them
	shell        // it is a shell: the first is a script with -c, and otherwise a file
	tasks        // they name tasks, which are judged by their names
	task         // the first does
	either       // the first is a program that has rules, or else a task
	service      // they are a command, and without one the service before them is judged by its name
	again        // they are its own arguments, for a part of the project
)

var grammars = []grammar{
	{programs: "git", valued: "-c --git-dir --namespace --config-env -o --push-option --repo -e --exclude -m", chdir: "-C --work-tree"},
	{programs: "rm"},
	{programs: "rsync", valued: "-e -f --exclude --include"},

	{programs: "sudo doas", runs: command, valued: "-u -g -h -p -C -R -T -U --user --group --host --prompt", chdir: "-D --chdir", inert: "-l"},
	{programs: "env", runs: command, valued: "-u --unset", chdir: "-C --chdir"},
	{programs: "command", runs: command, inert: "-v -V"},
	{programs: "builtin nohup setsid busybox noglob caffeinate rtk cross-env", runs: command},
	{programs: "exec", runs: command, valued: "-a"},
	{programs: "time nice ionice stdbuf", runs: command, valued: "-n -c -f -o -i -e"},
	{programs: "timeout flock", runs: command, valued: "-s -k -w --signal --kill-after", skip: 1},
	{programs: "xargs parallel", runs: command, valued: "-a -d -E -I -j -L -n -P -s --max-args --max-procs --delimiter --arg-file", forces: true},
	{programs: "npx bunx pnpx uvx", runs: command, valued: "-p --package --from --with"},
	{programs: "python python3 py", runs: command, valued: "-W -X", inert: "-c"},
	{programs: "php", runs: command, valued: "-c -d", inert: "-r -l"},
	{programs: "ruby perl", runs: command, valued: "-r -I", inert: "-c -e"},
	{
		programs: interpreters, runs: command, inert: "-c --check -e --eval -p --print --test",
		valued: "-r --require --import --loader --experimental-loader --env-file -C --conditions -P --project --tsconfig -O --compiler-options",
	},
	{programs: "dotenv env-cmd", runs: command, valued: "-e -f -v -c"},
	{programs: "doppler op infisical railway heroku conda dotenvx", verb: "run", runs: command, valued: "-a --app -c --config -e --env --env-file -f -n --name -p --project -s --service"},
	{programs: "aws-vault direnv", verb: "exec", runs: command, skip: 1},
	{programs: "uv poetry pipenv pdm pipx", verb: "run", runs: command, valued: "--with --python -p --env-file --extra --group", chdir: "-C --directory"},
	{programs: "bundle", verb: "exec", runs: command},
	{programs: "npm pnpm yarn bun", verb: "exec|dlx|x", runs: command, valued: "-w --workspace --filter -F --package", chdir: "-C --prefix --cwd --dir"},
	{programs: containers + " kubectl oc", verb: "exec|run|rsh", runs: command, bare: containerFlags, skip: 1, forces: true},
	{programs: containers, verb: "container exec|run", runs: command, bare: containerFlags, skip: 1, forces: true},
	{programs: containers, verb: "compose exec|run", runs: service, bare: containerFlags, skip: 1, forces: true},
	{programs: composers, verb: "exec|run", runs: service, bare: containerFlags, skip: 1, forces: true},
	{programs: "eval", runs: line},
	{programs: "watch", runs: line, valued: "-n --interval"},
	{programs: "ssh", runs: line, valued: "-b -c -D -E -F -i -J -l -L -o -p -R -S -W", skip: 1, forces: true},
	{programs: "cmd powershell pwsh", runs: line, valued: "-ExecutionPolicy"},
	{programs: "sh bash zsh dash ksh fish source .", runs: shell, valued: "-o -O --rcfile", inert: "-n"},

	{programs: "make gmake", runs: tasks, valued: "-f -I -o -W --file", chdir: "-C --directory", inert: "-n --dry-run --just-print -q"},
	{programs: "just task mage rake fastlane nx turbo", runs: tasks, valued: "-f --justfile", inert: "--dry-run --dry --list --show"},
	{programs: "rails mix", runs: task},
	{programs: "mvn mvnw gradle gradlew sbt", runs: tasks, valued: "-P -D -pl -f -p -x --tests", inert: dry},
	{programs: "npm pnpm yarn bun deno lerna go", verb: "run|run-script|task", runs: task, valued: "-w --workspace --filter -F --scope -tags", chdir: "-C --prefix --cwd --dir"},
	{programs: "yarn", verb: "workspace *", runs: again, chdir: "--cwd"},
	{programs: "yarn", verb: "workspaces foreach", runs: again, valued: "--from --include --exclude -j --jobs", chdir: "--cwd", inert: "-n --dry-run"},
	{programs: "yarn", verb: "workspaces run", runs: task, chdir: "--cwd"},
	{programs: "bun deno", runs: either, valued: "-r --preload --env-file -c --config --filter -F", chdir: "--cwd", inert: "-e --eval -p --print"},
	{programs: "pnpm yarn", runs: either, valued: "--filter -F", chdir: "-C --cwd --dir"},
}

const (
	// Before the verb, one of these makes a name harmless, as in get_release or test:migrate.
	readingVerbs = "get list read search find show view describe fetch query check test lint build validate verify plan preview generate gen make new prepare"
	// Of those, only these do so for a deletion. The others may name what is deleted, as in search_index_delete.
	plainlyReading = "get read show describe test lint validate verify"
	// After it, one of these does, as in migrate:status or release_notes, but never for a deletion.
	readingNouns = "status list info log logs notes history check test plan preview dry help create new generate notification"
	// scriptEndings are those of files that are judged by their names, as deploy.sh is.
	scriptEndings = ".sh .bash .ps1 .py .rb .js .mjs .cjs .ts .mts .cts .pl"
)

// verbClass gives the class of a word in the name of a task, a script or an MCP tool.
func verbClass(word string) string {
	switch word {
	case "push":
		return push
	case "release", "publish":
		return release
	case "deploy", "redeploy":
		return deploy
	case "migrate", "migration", "migrations":
		return migrate
	case "delete", "destroy", "drop", "purge", "wipe", "erase", "truncate", "terminate":
		return remove
	}
	return ""
}
