#include "tests/support/scratch_folder.hpp"

#include "core/base/paths.hpp"

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace rigwright::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder()
{
    do
        m_path = fs::temp_directory_path() / fmt::format("rigwright-test-{:08x}", std::random_device()());
    while (!fs::create_directory(m_path));
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

fs::path ScratchFolder::operator/(std::string_view name) const
{
    return m_path / pathFromUtf8(name);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const
{
    fs::path file = *this / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

} // namespace rigwright::test
