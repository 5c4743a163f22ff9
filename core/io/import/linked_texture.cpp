#include "core/io/import/linked_texture.hpp"

#include "core/base/paths.hpp"
#include "core/io/files.hpp"
#include "core/io/import/find_linked_file.hpp"
#include "core/io/import/text.hpp"

#include <algorithm>

namespace rigwright {

std::shared_ptr<const Texture> makeTexture(std::string_view link, std::span<const std::byte> bytes)
{
    const std::string name = repairName(link.substr(link.find_last_of("/\\") + 1));
    return std::make_shared<const Texture>(Texture{name, {bytes.begin(), bytes.end()}});
}

Result<std::shared_ptr<const Texture>> loadLinkedTexture(const std::filesystem::path& rig, std::string_view link)
{
    const auto found = findLinkedFile(rig, link);
    if (!found)
        return refusal(isRemote(link) ? "it is on the network, and is not fetched" : "not found");
    if (std::ranges::count(imageExtensions, extensionOf(*found)) == 0)
        return refusal("not an image file");
    return readFile(*found).map(
        [&](const std::string& bytes) { return makeTexture(toUtf8(*found), std::as_bytes(std::span(bytes))); });
}

} // namespace rigwright
