#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): Catch2 throws only if it cannot open its report.
int main(int count, char** arguments)
{
    return Catch::Session().run(count, arguments);
}
