#pragma once

#include "core/constraints/constraints.hpp"

namespace rigwright {

/// The parts of `Constraint::offset` that a type reads.
struct OffsetParts {
    bool moves = false;
    bool turns = false;
    bool scales = false;
};

/// What is true of every constraint of one type.
struct ConstraintTraits {
    std::string_view title;
    std::string_view summary;
    std::string_view target;       ///< What the first target is to it; empty if it takes none.
    std::string_view secondTarget; ///< Likewise.
    int neededTargets = 0;         ///< It does nothing until it has this many.
    OffsetParts offset;
    bool needsBone = false; ///< A null has no length, and so cannot be its subject.
};

[[nodiscard]] const ConstraintTraits& traitsOf(ConstraintType type);

[[nodiscard]] bool isSimulated(ConstraintType type);
/// Whether it moves the subject's attached chain too.
[[nodiscard]] bool movesChain(ConstraintType type);
[[nodiscard]] bool hasTargets(const Constraint& constraint);

} // namespace rigwright
