#pragma once

#include "core/constraints/constraint_rules.hpp"
#include "core/constraints/constraints.hpp"

#include <functional>

namespace rigwright {

/// Keeps the change only if it succeeds, leaves the nulls and constraints sound, and makes no cycle.
[[nodiscard]] inline Status editConstraints(Character& character, const std::function<Status(Constraints&)>& change)
{
    Character edited = character;
    return change(edited.constraints.edit())
        .and_then([&] { return checkConstraints(edited); })
        .and_then([&] { return checkNoNewCycle(character, edited); })
        .map([&] { character.constraints = edited.constraints; });
}

} // namespace rigwright
