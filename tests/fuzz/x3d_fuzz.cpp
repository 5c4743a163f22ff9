#include "tests/core/io/hanim/hanim_files.hpp"
#include "tests/fuzz/hanim_checks.hpp"

namespace rigwright::fuzz {

std::vector<std::string> seeds()
{
    return {test::postX3d()};
}

bool parse(std::string_view bytes)
{
    return checkHanim(bytes);
}

} // namespace rigwright::fuzz
