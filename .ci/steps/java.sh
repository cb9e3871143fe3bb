# shellcheck shell=bash
# javac's warnings and Checkstyle, on every Java file

. .ci/tools.sh
debian default-jdk-headless checkstyle

# A folder at a time, since several programs may have a class called Bot.
git ls-files '*.java' | xargs --no-run-if-empty dirname | sort -u | while read -r folder; do
    over ":(glob)$folder/*.java" javac -Xlint:all -Werror -encoding UTF-8 -d "$tools/classes"
done
over '*.java' checkstyle -c .ci/checkstyle.xml
