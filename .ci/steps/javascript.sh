# shellcheck shell=bash
# ESLint and TypeScript's checker on every JavaScript file, and the pages against old browsers

. .ci/tools.sh
node_packages .ci/web
node_packages bench/colyseus

bin=.ci/web/node_modules/.bin
git ls-files -z '*.js' '*.mjs' | xargs -0 "$bin/eslint" --config .ci/web/eslint.config.js --max-warnings 0
git ls-files -z '*.css' | xargs -0 "$bin/stylelint" --config .ci/web/stylelint.config.js
git ls-files -z crates/pages/web '.ci/web/*js' ':!*.d.ts' | xargs -0 "$bin/prettier" --config .ci/web/prettier.config.js --check

# A .js file runs in a browser, whose library may be that of 2021, and an .mjs file in Node.
tsc=("$bin/tsc" --allowJs --checkJs --noEmit --strict --skipLibCheck --target esnext --module nodenext)
git ls-files -z '*.js' ':!.ci' | xargs -0 "${tsc[@]}" --typeRoots /nonexistent --lib es2021,dom,dom.iterable
over '*.mjs' "${tsc[@]}" --typeRoots .ci/web/node_modules/@types --types node,ws
