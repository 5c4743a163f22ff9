#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace rigwright {

enum class BoneIndex : std::uint32_t {};     ///< Position in one skeleton; changes when bones are reordered.
enum class ClipIndex : std::uint32_t {};     ///< Position among a character's clips.
enum class MaterialIndex : std::uint32_t {}; ///< Position among a character's materials.
enum class NodeId : std::uint32_t {};        ///< Identity of a mapping node; survives edits and saving.

template <class Index>
[[nodiscard]] constexpr std::size_t toSize(Index index)
{
    static_assert(std::is_enum_v<Index>);
    return static_cast<std::size_t>(index);
}

} // namespace rigwright
