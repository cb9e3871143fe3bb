# shellcheck shell=bash
# ESLint and TypeScript's checker, on every JavaScript file

. .ci/tools.sh
node_packages .ci/web
node_packages bench/colyseus

bin=.ci/web/node_modules/.bin
git ls-files -z '*.js' '*.mjs' | xargs -0 "$bin/eslint" --config .ci/web/eslint.config.js --max-warnings 0

# A .js file runs in a browser, and an .mjs file in Node.
tsc=("$bin/tsc" --allowJs --checkJs --noEmit --strict --skipLibCheck --target esnext --module nodenext)
git ls-files -z '*.js' ':!.ci' | xargs -0 "${tsc[@]}" --typeRoots /nonexistent
over '*.mjs' "${tsc[@]}" --typeRoots .ci/web/node_modules/@types --types node,ws
