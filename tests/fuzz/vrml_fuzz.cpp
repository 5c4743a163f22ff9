#include "tests/core/io/hanim/hanim_files.hpp"
#include "tests/fuzz/hanim_checks.hpp"

namespace rigwright::fuzz {

std::vector<std::string> seeds()
{
    return {test::postVrml(), test::postVrml() + "PROFILE Full UNIT angle degree 0.017 EXPORT root AS top",
            test::gzipped(test::postVrml())};
}

bool parse(std::string_view bytes)
{
    return checkHanim(bytes);
}

} // namespace rigwright::fuzz
