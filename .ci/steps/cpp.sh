# shellcheck shell=bash
# g++'s warnings and Cppcheck, on every C and C++ file

. .ci/tools.sh
debian g++ cppcheck

each '*.[ch]pp' g++ -std=c++17 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror
over '*.cpp' cppcheck --quiet --error-exitcode=1 --std=c++17 --inline-suppr \
    --enable=warning,performance,portability

each '*.c' gcc -std=c17 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror
over '*.c' cppcheck --quiet --error-exitcode=1 --std=c11 --enable=warning,performance,portability
