#pragma once

#include "core/motion/repertoire.hpp"

#include <map>

namespace rigwright {

/// The file that a borrowed clip comes from.
[[nodiscard]] std::filesystem::path fileOf(const ClipRecipe& recipe);

/// The characters that clips are borrowed from. Each file is read and mapped once, however many clips it gives.
class Performers {
public:
    /// Starts with those that the repertoire's clips were last made from.
    explicit Performers(const Repertoire& repertoire);

    /// Refuses a project that is being read already for one of its clips, as when two borrow from each other.
    [[nodiscard]] Result<std::shared_ptr<const Character>> of(const ClipRecipe& recipe, const Progress& progress);

private:
    std::map<std::filesystem::path, Result<std::shared_ptr<const Character>>> m_read;
};

} // namespace rigwright
