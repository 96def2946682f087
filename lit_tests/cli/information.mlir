// RUN: irtext-opt --version | filecheck %s --check-prefix=VERSION
// VERSION: irtext-opt {{[0-9]+\.[0-9]+}}

// RUN: irtext-opt --help | filecheck %s --check-prefix=HELP
// HELP: Usage: irtext-opt
// HELP: --split-input-file

// RUN: irtext-opt -show-dialects | filecheck %s --check-prefix=DIALECTS
// DIALECTS: Available Dialects: {{.*}}builtin,{{.*}}func

// RUN: not irtext-opt %s --canonicalize 2>&1 | filecheck %s --check-prefix=PASS
// PASS: error: unknown flag '--canonicalize': irtext runs no such pass
