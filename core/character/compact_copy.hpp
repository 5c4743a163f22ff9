#pragma once

#include <memory>

namespace rigwright {

struct Character;

/// A character put away for later. It shares with an earlier one each run of bones, bone edits, nodes, meshes and
/// clips that is the same in both, so an undo history grows with what was changed and not with the size of the rig.
class CompactCopy {
public:
    explicit CompactCopy(const Character& character, const CompactCopy* earlier = nullptr);

    [[nodiscard]] Character restore() const;

private:
    struct Parts;
    std::shared_ptr<const Parts> m_parts;
};

} // namespace rigwright
